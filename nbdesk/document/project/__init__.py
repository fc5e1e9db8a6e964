"""The .nbdesk project file. docs/project-format.md describes it."""
