"""Class files as data: parser, format checks, verifier, assembler, disassembler and the jimage reader."""
