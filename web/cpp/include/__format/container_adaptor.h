// Empty: <format> is our own, and has no formatters.
