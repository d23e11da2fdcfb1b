"""The Language Server Protocol. It only translates: the answers come from `editor`."""
