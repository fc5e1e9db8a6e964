"""From what the user asks for to a model's settings, the same in the window, a command and Python."""
