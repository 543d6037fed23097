"""The library's native methods. Those of java.lang.Object are in `java_lang/Object.py`, and so on.

A file is imported when one of its natives is first called. In a nested class's file name, `$` is `_`.
"""
