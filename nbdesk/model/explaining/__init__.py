"""What is said beside a verdict, and never changes it."""
