"""The VM's own bytecode. What runs here is ordinary frames, so it can be switched and snapshotted."""

NAME = "jdk/internal/vm/Glue"

# Methods that an instruction may detour through. Each throws, or returns for the instruction to run again.
HELPERS = (
    "initialize(Ljava/lang/Class;)V",
    "nullPointer()V",
    "divisionByZero()V",
    "outOfBounds(II)V",
    "badLength(I)V",
    "badCast(Ljava/lang/Object;I)V",
    "badStore(Ljava/lang/Object;)V",
    "notOwner()V",
)
INITIALIZE, NULL_POINTER, DIVISION_BY_ZERO, OUT_OF_BOUNDS, BAD_LENGTH, BAD_CAST, BAD_STORE, NOT_OWNER = range(
    8
)
# What `claim` answers, unless it is the address of an initialiser that can run at once.
NOTHING_TO_RUN, SUPERTYPES_FIRST = range(2)
TERMINATED_STATUS = 0x2  # in JVMTI's bits


def _throw(exception: str, message: str) -> str:
    return f"""
        new java/lang/{exception}
        dup
        {message}
        invokespecial java/lang/{exception}.<init>(Ljava/lang/String;)V
        athrow"""


_APPEND = "invokevirtual java/lang/StringBuilder.append({})Ljava/lang/StringBuilder;"
_BOUNDS_MESSAGE = f"""new java/lang/StringBuilder
        dup
        bipush 48
        invokespecial java/lang/StringBuilder.<init>(I)V
        ldc "Index "
        {_APPEND.format("Ljava/lang/String;")}
        iload 0
        {_APPEND.format("I")}
        ldc " out of bounds for length "
        {_APPEND.format("Ljava/lang/String;")}
        iload 1
        {_APPEND.format("I")}
        invokevirtual java/lang/StringBuilder.toString()Ljava/lang/String;"""
_SIZE_MESSAGE = "iload 0\n invokestatic java/lang/Integer.toString(I)Ljava/lang/String;"
_CAST_MESSAGE = f"aload 0\n iload 1\n invokestatic {NAME}.describeCast(Ljava/lang/Object;I)Ljava/lang/String;"
_STORE_MESSAGE = """aload 0
        invokevirtual java/lang/Object.getClass()Ljava/lang/Class;
        invokevirtual java/lang/Class.getName()Ljava/lang/String;"""

SOURCE = f"""
class {NAME}

# Calls the method with this address. It takes as many of the two objects as it needs, from the right.
method static native call(Ljava/lang/Object;Ljava/lang/Object;I)V

# The frame under every call that Python makes. Its nops become the three *_python opcodes.
method static boundary(I)V
    call:
        nop
    returned:
        nop
    threw:
        nop
    catch call returned threw

# JVMS 5.5. The natives each hold the class's initialisation lock.
method static native claim(Ljava/lang/Class;)I
method static native supertypeToInitialize(Ljava/lang/Class;)Ljava/lang/Class;
method static native initializerOf(Ljava/lang/Class;)I
method static native complete(Ljava/lang/Class;Ljava/lang/Throwable;)V
method static initialize(Ljava/lang/Class;)V
        aload 0
        invokestatic {NAME}.claim(Ljava/lang/Class;)I
        dup
        istore 2
        ifne claimed
        return
    claimed:
        iload 2
        bipush {SUPERTYPES_FIRST}
        if_icmpne initializer
    supertypes:
        aload 0
        invokestatic {NAME}.supertypeToInitialize(Ljava/lang/Class;)Ljava/lang/Class;
        dup
        ifnull supertypesDone
        invokestatic {NAME}.initialize(Ljava/lang/Class;)V
        goto supertypes
    supertypesDone:
        pop
        aload 0
        invokestatic {NAME}.initializerOf(Ljava/lang/Class;)I
        dup
        istore 2
        ifeq succeeded
    initializer:
        aload 0
        dup
        iload 2
        invokestatic {NAME}.call(Ljava/lang/Object;Ljava/lang/Object;I)V
    succeeded:
        aload 0
        aconst_null
        invokestatic {NAME}.complete(Ljava/lang/Class;Ljava/lang/Throwable;)V
        return
    failed:
        astore 1
        aload 0
        aload 1
        invokestatic {NAME}.complete(Ljava/lang/Class;Ljava/lang/Throwable;)V
        aload 1
        instanceof java/lang/Error
        ifeq wrap
        aload 1
        athrow
    wrap:
        new java/lang/ExceptionInInitializerError
        dup
        aload 1
        invokespecial java/lang/ExceptionInInitializerError.<init>(Ljava/lang/Throwable;)V
        athrow
    catch supertypes succeeded failed

# A loader that is not parallel capable may rely on the VM to lock it, and to ask it only once for a class.
method static loadLocked(Ljava/lang/ClassLoader;Ljava/lang/String;)Ljava/lang/Class;
        aload 0
        monitorenter
    load:
        aload 0
        aload 1
        invokevirtual java/lang/ClassLoader.findLoadedClass(Ljava/lang/String;)Ljava/lang/Class;
        dup
        ifnonnull loaded
        pop
        aload 0
        aload 1
        invokevirtual java/lang/ClassLoader.loadClass(Ljava/lang/String;)Ljava/lang/Class;
    loaded:
        aload 0
        monitorexit
        areturn
    threw:
        aload 0
        monitorexit
        athrow
    catch load loaded threw

# A thread's whole life.
method static native noteUncaught(Ljava/lang/Throwable;)V
method static native noteHandlerFailure(Ljava/lang/Throwable;)V
method static runThread(Ljava/lang/Thread;)V
    run:
        aload 0
        invokevirtual java/lang/Thread.run()V
    ran:
        aconst_null
    threw:
        invokestatic {NAME}.endThread(Ljava/lang/Throwable;)V
        return
    catch run ran threw

# (main class, arguments or null if main takes none, constructor or 0 if main is static, main)
method static runMain(Ljava/lang/Class;[Ljava/lang/String;II)V
    run:
        aload 0
        invokestatic {NAME}.initialize(Ljava/lang/Class;)V
        iload 2
        ifeq call
        invokestatic jdk/internal/misc/Unsafe.getUnsafe()Ljdk/internal/misc/Unsafe;
        aload 0
        invokevirtual jdk/internal/misc/Unsafe.allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;
        dup
        astore 0
        dup
        iload 2
        invokestatic {NAME}.call(Ljava/lang/Object;Ljava/lang/Object;I)V
    call:
        aload 0
        aload 1
        ifnonnull withArguments
        dup
        goto main
    withArguments:
        aload 1
    main:
        iload 3
        invokestatic {NAME}.call(Ljava/lang/Object;Ljava/lang/Object;I)V
    ran:
        aconst_null
    threw:
        invokestatic {NAME}.endThread(Ljava/lang/Throwable;)V
        return
    catch run ran threw

method static endThread(Ljava/lang/Throwable;)V
        invokestatic java/lang/Thread.currentThread()Ljava/lang/Thread;
        astore 1
        aload 0
        ifnull exit
    report:
        aload 0
        invokestatic {NAME}.noteUncaught(Ljava/lang/Throwable;)V
        aload 1
        aload 0
        invokevirtual java/lang/Thread.dispatchUncaughtException(Ljava/lang/Throwable;)V
    exit:
        aload 1
        invokevirtual java/lang/Thread.exit()V
    release:
        aload 1
        monitorenter
        aload 1
        getfield java/lang/Thread.holder Ljava/lang/Thread$FieldHolder;
        bipush {TERMINATED_STATUS}
        putfield java/lang/Thread$FieldHolder.threadStatus I
        aload 1
        lconst_0
        putfield java/lang/Thread.eetop J
        aload 1
        invokevirtual java/lang/Object.notifyAll()V
        aload 1
        monitorexit
        return
    handlerThrew:
        invokestatic {NAME}.noteHandlerFailure(Ljava/lang/Throwable;)V
        goto exit
    catch report exit handlerThrew
    catch exit release release

method static nullPointer()V
        new java/lang/NullPointerException
        dup
        invokespecial java/lang/NullPointerException.<init>()V
        athrow
method static native describeCast(Ljava/lang/Object;I)Ljava/lang/String;
method static divisionByZero()V {_throw("ArithmeticException", 'ldc "/ by zero"')}
method static outOfBounds(II)V {_throw("ArrayIndexOutOfBoundsException", _BOUNDS_MESSAGE)}
method static badLength(I)V
        iload 0
        ifge tooLong {_throw("NegativeArraySizeException", _SIZE_MESSAGE)}
    tooLong: {_throw("OutOfMemoryError", 'ldc "Requested array size exceeds VM limit"')}
method static badCast(Ljava/lang/Object;I)V {_throw("ClassCastException", _CAST_MESSAGE)}
method static badStore(Ljava/lang/Object;)V {_throw("ArrayStoreException", _STORE_MESSAGE)}
method static notOwner()V {_throw("IllegalMonitorStateException", 'ldc "current thread is not owner"')}
"""
