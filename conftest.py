pytest_plugins = ["utils.authoring.pytest_plugin"]
