"""From the words that people type after `java` to a `Target` that a VM can run."""
