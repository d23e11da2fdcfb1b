"""The arena: bodies that move, blows by Minecraft's rules, and several fighters."""
