"""What can be wrong with a class file. Each error names the Java error that the VM throws for it."""


class ClassFileError(Exception):
    java_class = "java/lang/LinkageError"


class ClassFormatError(ClassFileError):
    java_class = "java/lang/ClassFormatError"


class UnsupportedClassVersionError(ClassFormatError):
    java_class = "java/lang/UnsupportedClassVersionError"


class VerifyError(ClassFileError):
    java_class = "java/lang/VerifyError"
