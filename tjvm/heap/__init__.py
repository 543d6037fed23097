"""The region, and the Java heap inside it: object layout, allocation, collection and roots."""
