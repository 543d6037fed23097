"""What can be wrong with a class file. Each error names the Java error that the VM throws for it."""


class ClassFileError(Exception):
    java_class = "java/lang/LinkageError"


class ClassFormatError(ClassFileError):
    java_class = "java/lang/ClassFormatError"

    def naming(self, name: str) -> ClassFormatError:
        """Low-level readers do not know the class's name; their messages stop where it belongs."""
        unfinished = str(self).endswith((" in class file", " of class file"))
        return type(self)(f"{self} {name}") if unfinished else self


class UnsupportedClassVersionError(ClassFormatError):
    java_class = "java/lang/UnsupportedClassVersionError"


class UnreadableStackMapError(ClassFormatError):
    """Unlike a stack map that is merely wrong, this is fatal in version 50 too."""


class VerifyError(ClassFileError):
    java_class = "java/lang/VerifyError"


class NoClassDefFoundError(ClassFileError):
    java_class = "java/lang/NoClassDefFoundError"
