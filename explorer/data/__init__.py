"""Tables and examples in, points out. No Qt."""
