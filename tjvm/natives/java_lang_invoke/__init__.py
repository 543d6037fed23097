"""The natives of java.lang.invoke."""
