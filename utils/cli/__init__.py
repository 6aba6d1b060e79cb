"""The `toolcourse` command, one file a subcommand."""
