"""The natives of java.lang.reflect."""
