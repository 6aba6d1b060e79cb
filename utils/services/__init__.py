"""Stand-ins for the web services that lessons call: real HTTP on loopback, with sample data."""
