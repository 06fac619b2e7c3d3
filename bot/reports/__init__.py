"""The log as words, exports, statistics and a picture."""
