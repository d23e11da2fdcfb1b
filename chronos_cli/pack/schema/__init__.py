"""The JSON Schemas, and a tree read against one."""
