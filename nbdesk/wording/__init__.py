"""A working, a method and a check in words, the same in the window, in reports and on the command line."""
