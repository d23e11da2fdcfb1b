"""From a wish to the edits that grant it, changing only the characters that they must."""
