"""Practice: a student answers a method's questions, and the answers are marked. No Qt."""
