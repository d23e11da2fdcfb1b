import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.yaml.snakeyaml.*;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.*;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.representer.Representer;

/** Each line of input is a file in Base64. Each line of output is what SnakeYAML makes of it, in JSON. */
public class ServerYaml extends SafeConstructor {
    ServerYaml(LoaderOptions options) {
        super(options);
    }

    public static void main(String[] arguments) throws IOException {
        LoaderOptions options = new LoaderOptions();
        options.setProcessComments(true);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setNestingDepthLimit(100);
        DumperOptions unused = new DumperOptions();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line; (line = input.readLine()) != null; ) {
            ServerYaml values = new ServerYaml(options);
            Yaml yaml = new Yaml(values, new Representer(unused), unused, options);
            try {
                Node root = yaml.compose(new UnicodeReader(new ByteArrayInputStream(Base64.getDecoder().decode(line))));
                boolean empty = root == null || root.getTag().equals(Tag.COMMENT);
                System.out.println("{\"value\":" + json(empty ? null : values.constructObject(root)) + "}");
            } catch (RuntimeException error) {
                System.out.println("{\"refused\":" + json(error.toString()) + "}");
            }
        }
    }

    static String json(Object value) {
        if (value instanceof Map<?, ?> map) {
            StringJoiner entries = new StringJoiner(",", "{", "}");
            map.forEach((key, each) -> entries.add(json(String.valueOf(key)) + ":" + json(each)));
            return entries.toString();
        }
        if (value instanceof List<?> list) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            list.forEach(each -> items.add(json(each)));
            return items.toString();
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        StringBuilder text = new StringBuilder("\"");
        for (char each : value.toString().toCharArray()) {
            if (each < ' ' || each > '~' || each == '"' || each == '\\') {
                text.append("\\u").append(Integer.toHexString(0x10000 | each), 1, 5);
            } else {
                text.append(each);
            }
        }
        return text.append('"').toString();
    }
}
