pytest_plugins = ["toolcourse.author.pytest_plugin"]
