"""The `toolcourse` command. Each subcommand stands beside its work; `main` lists them."""
