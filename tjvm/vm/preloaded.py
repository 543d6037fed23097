"""Classes that the start-up image holds besides those in the library's own list.

scripts/update-preloaded writes the names.
"""

NAMES = """
java/io/IOException java/io/InputStreamReader java/io/Reader java/lang/AssertionError
java/lang/CloneNotSupportedException java/lang/ExceptionInInitializerError java/lang/IllegalAccessException
java/lang/IllegalStateException java/lang/InterruptedException java/lang/Module$ReflectionData
java/lang/NumberFormatException java/lang/PublicMethods java/lang/StackTraceElement$HashedModules
java/lang/System$Logger$Level java/lang/Thread$ThreadNumbering java/lang/Throwable$PrintStreamOrWriter
java/lang/Throwable$WrappedPrintStream java/lang/UnsatisfiedLinkError java/lang/UnsupportedOperationException
java/lang/WeakPairMap java/lang/WeakPairMap$Pair java/lang/WeakPairMap$Pair$Lookup
java/lang/classfile/attribute/ExceptionsAttribute java/lang/classfile/constantpool/ConstantValueEntry
java/lang/classfile/constantpool/StringEntry java/lang/classfile/instruction/ExceptionCatch
java/lang/invoke/ClassSpecializer$Factory$1 java/lang/invoke/ClassSpecializer$Factory$1$1
java/lang/invoke/ClassSpecializer$Factory$1$1Var java/lang/invoke/ClassSpecializer$Factory$1$2
java/lang/invoke/ClassSpecializer$Factory$1$3 java/lang/invoke/ClassSpecializer$Factory$1$4
java/lang/invoke/ClassSpecializer$Factory$1$5 java/lang/invoke/ClassSpecializer$Factory$1$5$1
java/lang/invoke/TypeConvertingMethodAdapter$1 java/lang/invoke/TypeConvertingMethodAdapter$BoxHolder
java/lang/invoke/VarHandleInts$FieldInstanceReadOnly java/lang/invoke/VarHandleInts$FieldInstanceReadWrite
java/lang/invoke/WrongMethodTypeException java/lang/reflect/InvocationHandler java/lang/reflect/Proxy
java/lang/reflect/Proxy$1 java/lang/reflect/Proxy$ProxyBuilder
java/lang/reflect/Proxy$ProxyBuilder$ProxyClassContext java/lang/reflect/ProxyGenerator
java/lang/reflect/ProxyGenerator$PrimitiveTypeInfo java/lang/reflect/ProxyGenerator$ProxyMethod
java/lang/reflect/UndeclaredThrowableException java/net/URLConnection java/util/AbstractMap$1
java/util/AbstractMap$KeyIterator java/util/AbstractQueue java/util/Collections$SingletonList
java/util/Collections$UnmodifiableMap java/util/Formatter$FixedString
java/util/LinkedHashMap$LinkedValueIterator java/util/LinkedHashMap$LinkedValues
java/util/NoSuchElementException java/util/Spliterator$OfInt java/util/Spliterator$OfPrimitive
java/util/TreeMap$KeyIterator java/util/TreeMap$KeySet java/util/TreeSet
java/util/concurrent/ArrayBlockingQueue java/util/concurrent/BlockingDeque java/util/concurrent/BlockingQueue
java/util/concurrent/BrokenBarrierException java/util/concurrent/Callable
java/util/concurrent/CancellationException java/util/concurrent/CompletableFuture
java/util/concurrent/CompletableFuture$AltResult java/util/concurrent/CompletableFuture$AsyncSupply
java/util/concurrent/CompletableFuture$AsynchronousCompletionTask
java/util/concurrent/CompletableFuture$BiApply java/util/concurrent/CompletableFuture$BiCompletion
java/util/concurrent/CompletableFuture$Canceller java/util/concurrent/CompletableFuture$Completion
java/util/concurrent/CompletableFuture$DelayedExecutor java/util/concurrent/CompletableFuture$Signaller
java/util/concurrent/CompletableFuture$TaskSubmitter java/util/concurrent/CompletableFuture$Timeout
java/util/concurrent/CompletableFuture$UniAccept java/util/concurrent/CompletableFuture$UniApply
java/util/concurrent/CompletableFuture$UniCompletion java/util/concurrent/CompletableFuture$UniHandle
java/util/concurrent/CompletableFuture$UniRelay java/util/concurrent/CompletableFuture$UniWhenComplete
java/util/concurrent/CompletionException java/util/concurrent/CompletionService
java/util/concurrent/CompletionStage java/util/concurrent/ConcurrentHashMap$BulkTask
java/util/concurrent/ConcurrentHashMap$ReduceValuesTask java/util/concurrent/ConcurrentHashMap$TreeBin
java/util/concurrent/ConcurrentHashMap$TreeNode java/util/concurrent/ConcurrentLinkedQueue
java/util/concurrent/ConcurrentLinkedQueue$CLQSpliterator java/util/concurrent/ConcurrentLinkedQueue$Node
java/util/concurrent/ConcurrentSkipListMap$EntrySet java/util/concurrent/ConcurrentSkipListMap$KeySet
java/util/concurrent/ConcurrentSkipListMap$SubMap
java/util/concurrent/ConcurrentSkipListMap$SubMap$SubMapEntryIterator
java/util/concurrent/ConcurrentSkipListMap$SubMap$SubMapIter
java/util/concurrent/ConcurrentSkipListMap$SubMap$SubMapKeyIterator java/util/concurrent/CountDownLatch$Sync
java/util/concurrent/CyclicBarrier java/util/concurrent/CyclicBarrier$Generation
java/util/concurrent/DelayQueue java/util/concurrent/DelayScheduler$ScheduledForkJoinTask
java/util/concurrent/Delayed java/util/concurrent/Exchanger java/util/concurrent/Exchanger$Node
java/util/concurrent/Exchanger$Participant java/util/concurrent/Exchanger$Slot
java/util/concurrent/ExecutionException java/util/concurrent/ExecutorCompletionService
java/util/concurrent/ExecutorCompletionService$QueueingFuture java/util/concurrent/Executors
java/util/concurrent/Executors$AutoShutdownDelegatedExecutorService
java/util/concurrent/Executors$DefaultThreadFactory java/util/concurrent/Executors$DelegatedExecutorService
java/util/concurrent/Executors$RunnableAdapter java/util/concurrent/ForkJoinPool$ManagedBlocker
java/util/concurrent/ForkJoinTask$InterruptibleTask java/util/concurrent/Future$State
java/util/concurrent/FutureTask java/util/concurrent/FutureTask$1 java/util/concurrent/FutureTask$WaitNode
java/util/concurrent/LinkedBlockingDeque java/util/concurrent/LinkedBlockingDeque$Node
java/util/concurrent/LinkedBlockingQueue java/util/concurrent/LinkedBlockingQueue$Node
java/util/concurrent/LinkedTransferQueue java/util/concurrent/LinkedTransferQueue$DualNode
java/util/concurrent/Phaser java/util/concurrent/Phaser$QNode java/util/concurrent/PriorityBlockingQueue
java/util/concurrent/RecursiveTask java/util/concurrent/RejectedExecutionException
java/util/concurrent/RejectedExecutionHandler java/util/concurrent/RunnableFuture
java/util/concurrent/RunnableScheduledFuture java/util/concurrent/ScheduledFuture
java/util/concurrent/ScheduledThreadPoolExecutor
java/util/concurrent/ScheduledThreadPoolExecutor$DelayedWorkQueue
java/util/concurrent/ScheduledThreadPoolExecutor$ScheduledFutureTask java/util/concurrent/Semaphore
java/util/concurrent/Semaphore$NonfairSync java/util/concurrent/Semaphore$Sync
java/util/concurrent/StructureViolationException java/util/concurrent/SynchronousQueue
java/util/concurrent/SynchronousQueue$Transferer java/util/concurrent/ThreadLocalRandom$Access
java/util/concurrent/ThreadLocalRandom$Access$1 java/util/concurrent/ThreadPerTaskExecutor
java/util/concurrent/ThreadPerTaskExecutor$ThreadBoundFuture java/util/concurrent/ThreadPoolExecutor
java/util/concurrent/ThreadPoolExecutor$AbortPolicy java/util/concurrent/ThreadPoolExecutor$CallerRunsPolicy
java/util/concurrent/ThreadPoolExecutor$Worker java/util/concurrent/TimeoutException
java/util/concurrent/TransferQueue java/util/concurrent/atomic/AtomicIntegerFieldUpdater
java/util/concurrent/atomic/AtomicIntegerFieldUpdater$AtomicIntegerFieldUpdaterImpl
java/util/concurrent/atomic/AtomicLongArray java/util/concurrent/atomic/AtomicLongFieldUpdater
java/util/concurrent/atomic/AtomicLongFieldUpdater$CASUpdater
java/util/concurrent/atomic/AtomicMarkableReference java/util/concurrent/atomic/AtomicMarkableReference$Pair
java/util/concurrent/atomic/AtomicReference java/util/concurrent/atomic/AtomicReferenceFieldUpdater
java/util/concurrent/atomic/AtomicReferenceFieldUpdater$AtomicReferenceFieldUpdaterImpl
java/util/concurrent/atomic/AtomicStampedReference java/util/concurrent/atomic/AtomicStampedReference$Pair
java/util/concurrent/atomic/DoubleAdder java/util/concurrent/atomic/LongAccumulator
java/util/concurrent/locks/AbstractQueuedLongSynchronizer
java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionNode
java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject
java/util/concurrent/locks/AbstractQueuedSynchronizer$ExclusiveNode
java/util/concurrent/locks/AbstractQueuedSynchronizer$Node
java/util/concurrent/locks/AbstractQueuedSynchronizer$SharedNode java/util/concurrent/locks/Condition
java/util/concurrent/locks/ReadWriteLock java/util/concurrent/locks/ReentrantLock$FairSync
java/util/concurrent/locks/ReentrantReadWriteLock
java/util/concurrent/locks/ReentrantReadWriteLock$NonfairSync
java/util/concurrent/locks/ReentrantReadWriteLock$ReadLock
java/util/concurrent/locks/ReentrantReadWriteLock$Sync
java/util/concurrent/locks/ReentrantReadWriteLock$Sync$HoldCounter
java/util/concurrent/locks/ReentrantReadWriteLock$Sync$ThreadLocalHoldCounter
java/util/concurrent/locks/ReentrantReadWriteLock$WriteLock java/util/concurrent/locks/StampedLock
java/util/function/IntBinaryOperator java/util/function/IntConsumer java/util/function/ToIntFunction
java/util/function/ToLongFunction java/util/stream/IntPipeline java/util/stream/IntPipeline$Head
java/util/stream/IntPipeline$StatelessOp java/util/stream/IntStream java/util/stream/ReferencePipeline$4
java/util/stream/ReferencePipeline$4$1 java/util/stream/Sink$OfInt java/util/stream/SortedOps
jdk/internal/access/JavaUtilConcurrentTLRAccess
jdk/internal/classfile/impl/AbstractAttributeMapper$ExceptionsMapper
jdk/internal/classfile/impl/AbstractPoolEntry$StringEntryImpl
jdk/internal/classfile/impl/AbstractPseudoInstruction
jdk/internal/classfile/impl/AbstractPseudoInstruction$ExceptionCatchImpl
jdk/internal/classfile/impl/StackCounter jdk/internal/classfile/impl/StackCounter$Target
jdk/internal/classfile/impl/UnboundAttribute$UnboundExceptionsAttribute jdk/internal/event/Event
jdk/internal/event/ThreadSleepEvent jdk/internal/loader/AbstractClassLoaderValue$Sub
jdk/internal/loader/URLClassPath$FileLoader jdk/internal/loader/URLClassPath$FileLoader$1
jdk/internal/logger/AbstractLoggerWrapper jdk/internal/logger/LazyLoggers jdk/internal/logger/LazyLoggers$1
jdk/internal/logger/LazyLoggers$JdkLazyLogger jdk/internal/logger/LazyLoggers$LazyLoggerAccessor
jdk/internal/logger/LazyLoggers$LazyLoggerFactories jdk/internal/logger/LazyLoggers$LazyLoggerWrapper
jdk/internal/logger/LazyLoggers$LoggerAccessor jdk/internal/logger/SimpleConsoleLogger
jdk/internal/logger/SurrogateLogger jdk/internal/module/ModuleHashes$Builder
jdk/internal/module/ModulePatcher$PatchedModuleReader jdk/internal/module/SystemModuleFinders$2
jdk/internal/module/SystemModules$default sun/invoke/util/ValueConversions$1 sun/net/www/MessageHeader
sun/net/www/URLConnection sun/net/www/protocol/file/FileURLConnection sun/net/www/protocol/jrt/Handler
sun/nio/fs/UnixChannelFactory$1 sun/nio/fs/UnixException sun/text/resources/cldr/FormatData_en
sun/util/logging/PlatformLogger sun/util/logging/PlatformLogger$ConfigurableBridge$LoggerConfiguration
sun/util/logging/PlatformLogger$Level
""".split()  # noqa: SIM905
