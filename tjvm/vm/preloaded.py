"""Classes that the start-up image holds besides those in the library's own list.

scripts/update-preloaded writes the names.
"""

NAMES = """
java/io/BufferedReader java/io/DataOutputStream java/io/Externalizable java/io/FileOutputStream$1
java/io/IOException java/io/InputStreamReader java/io/InterruptedIOException java/io/Reader
java/lang/AssertionError java/lang/Class$AnnotationData java/lang/ClassFormatError
java/lang/ClassValue$ClassValueMap java/lang/ClassValue$RemovalToken java/lang/CloneNotSupportedException
java/lang/ExceptionInInitializerError java/lang/IllegalAccessError java/lang/IllegalAccessException
java/lang/IllegalStateException java/lang/InterruptedException java/lang/Module$ReflectionData
java/lang/NegativeArraySizeException java/lang/NoSuchFieldError java/lang/NumberFormatException
java/lang/PublicMethods java/lang/StableValue java/lang/StackStreamFactory
java/lang/StackStreamFactory$FrameBuffer java/lang/StackStreamFactory$StackFrameBuffer
java/lang/StackStreamFactory$StackFrameTraverser java/lang/StackStreamFactory$WalkerState
java/lang/StackTraceElement$HashedModules java/lang/StackWalker$ExtendedOption java/lang/StackWalker$Option
java/lang/System$Logger$Level java/lang/Thread$Builder java/lang/Thread$Builder$OfVirtual
java/lang/Thread$ThreadNumbering java/lang/ThreadBuilders java/lang/ThreadBuilders$BaseThreadBuilder
java/lang/ThreadBuilders$BaseThreadFactory java/lang/ThreadBuilders$VirtualThreadBuilder
java/lang/ThreadBuilders$VirtualThreadFactory java/lang/ThreadLocal$SuppliedThreadLocal
java/lang/Throwable$PrintStreamOrWriter java/lang/Throwable$WrappedPrintStream
java/lang/UnsupportedOperationException java/lang/WeakPairMap java/lang/WeakPairMap$Pair
java/lang/WeakPairMap$Pair$Lookup java/lang/WeakPairMap$Pair$Weak java/lang/WeakPairMap$Pair$Weak$1
java/lang/WeakPairMap$WeakRefPeer java/lang/annotation/Documented java/lang/annotation/ElementType
java/lang/annotation/Inherited java/lang/annotation/Retention java/lang/annotation/RetentionPolicy
java/lang/annotation/Target java/lang/classfile/ClassFileVersion java/lang/classfile/Instruction
java/lang/classfile/attribute/ExceptionsAttribute java/lang/classfile/constantpool/ConstantValueEntry
java/lang/classfile/constantpool/IntegerEntry java/lang/classfile/constantpool/StringEntry
java/lang/classfile/instruction/ExceptionCatch java/lang/foreign/MemorySegment
java/lang/invoke/ClassSpecializer$Factory$1 java/lang/invoke/ClassSpecializer$Factory$1$1
java/lang/invoke/ClassSpecializer$Factory$1$1Var java/lang/invoke/ClassSpecializer$Factory$1$2
java/lang/invoke/ClassSpecializer$Factory$1$3 java/lang/invoke/ClassSpecializer$Factory$1$4
java/lang/invoke/ClassSpecializer$Factory$1$5 java/lang/invoke/ClassSpecializer$Factory$1$5$1
java/lang/invoke/ConstantBootstraps java/lang/invoke/DirectMethodHandle$StaticAccessor
java/lang/invoke/InnerClassLambdaMetafactory$4
java/lang/invoke/InnerClassLambdaMetafactory$SerializationSupport java/lang/invoke/MethodHandle$1
java/lang/invoke/MethodHandleImpl$ArrayAccessor java/lang/invoke/MethodHandleImpl$ArrayAccessor$1
java/lang/invoke/MethodHandleImpl$WrappedMember java/lang/invoke/TypeConvertingMethodAdapter$1
java/lang/invoke/TypeConvertingMethodAdapter$BoxHolder java/lang/invoke/VarHandleInts$FieldInstanceReadOnly
java/lang/invoke/VarHandleInts$FieldInstanceReadWrite java/lang/invoke/WrongMethodTypeException
java/lang/reflect/AnnotatedType java/lang/reflect/Executable$ParameterData java/lang/reflect/GenericArrayType
java/lang/reflect/InaccessibleObjectException java/lang/reflect/InvocationHandler
java/lang/reflect/InvocationTargetException java/lang/reflect/ParameterizedType java/lang/reflect/Proxy
java/lang/reflect/Proxy$1 java/lang/reflect/Proxy$InvocationException java/lang/reflect/Proxy$ProxyBuilder
java/lang/reflect/Proxy$ProxyBuilder$ProxyClassContext java/lang/reflect/ProxyGenerator
java/lang/reflect/ProxyGenerator$PrimitiveTypeInfo java/lang/reflect/ProxyGenerator$ProxyMethod
java/lang/reflect/TypeVariable java/lang/reflect/UndeclaredThrowableException java/lang/reflect/WildcardType
java/net/DelegatingSocketImpl java/net/InetSocketAddress java/net/InetSocketAddress$InetSocketAddressHolder
java/net/ProtocolFamily java/net/Proxy java/net/Proxy$Type java/net/ProxySelector java/net/ServerSocket
java/net/Socket java/net/Socket$SocketInputStream java/net/Socket$SocketOutputStream java/net/SocketAddress
java/net/SocketImpl java/net/SocketOption java/net/SocketOptions java/net/SocketTimeoutException
java/net/SocksConsts java/net/SocksSocketImpl java/net/StandardProtocolFamily java/net/StandardSocketOptions
java/net/StandardSocketOptions$StdSocketOption java/net/URLConnection java/nio/channels/spi/SelectorProvider
java/nio/channels/spi/SelectorProvider$Holder java/nio/charset/CharsetDecoder java/nio/file/AccessMode
java/nio/file/DirectoryStream java/nio/file/DirectoryStream$Filter java/nio/file/FileSystemException
java/nio/file/NoSuchFileException java/nio/file/SecureDirectoryStream
java/nio/file/attribute/FileOwnerAttributeView java/nio/file/attribute/PosixFileAttributeView
java/security/AlgorithmConstraints java/security/AllPermission java/security/Guard java/security/MessageDigest
java/security/MessageDigest$Delegate java/security/MessageDigest$Delegate$CloneableDelegate
java/security/MessageDigestSpi java/security/Permission java/security/Policy$Parameters java/security/Provider
java/security/Provider$EngineDescription java/security/Provider$Service java/security/Provider$ServiceKey
java/security/Provider$UString java/security/SecureRandom java/security/SecureRandomParameters
java/security/SecureRandomSpi java/security/cert/CertStoreParameters java/time/ZonedDateTime
java/time/ZonedDateTime$1 java/time/chrono/ChronoZonedDateTime java/time/zone/Ser
java/time/zone/TzdbZoneRulesProvider java/time/zone/ZoneRulesProvider java/util/AbstractList$Itr
java/util/AbstractMap$1 java/util/AbstractMap$KeyIterator java/util/AbstractQueue
java/util/AbstractSequentialList java/util/Collections$ReverseComparator java/util/Collections$SingletonList
java/util/Collections$UnmodifiableMap java/util/ComparableTimSort java/util/Comparators$NaturalOrderComparator
java/util/Formatter$FixedString java/util/Formatter$FormatSpecifierParser java/util/HashMap$EntrySpliterator
java/util/LinkedHashMap$LinkedKeyIterator java/util/LinkedHashMap$LinkedKeySet
java/util/LinkedHashMap$LinkedValueIterator java/util/LinkedHashMap$LinkedValues java/util/LinkedList
java/util/NoSuchElementException java/util/RegularEnumSet$EnumSetIterator java/util/Spliterator$OfInt
java/util/Spliterator$OfPrimitive java/util/TaskQueue java/util/Timer java/util/Timer$ThreadReaper
java/util/TimerTask java/util/TimerThread java/util/TreeMap$KeyIterator java/util/TreeMap$KeySet
java/util/TreeSet java/util/Vector java/util/Vector$Itr java/util/WeakHashMap$HashIterator
java/util/WeakHashMap$KeyIterator java/util/concurrent/ArrayBlockingQueue java/util/concurrent/BlockingDeque
java/util/concurrent/BlockingQueue java/util/concurrent/BrokenBarrierException java/util/concurrent/Callable
java/util/concurrent/CancellationException java/util/concurrent/CompletableFuture
java/util/concurrent/CompletableFuture$AltResult java/util/concurrent/CompletableFuture$AsyncSupply
java/util/concurrent/CompletableFuture$AsynchronousCompletionTask
java/util/concurrent/CompletableFuture$BiApply java/util/concurrent/CompletableFuture$BiCompletion
java/util/concurrent/CompletableFuture$Canceller java/util/concurrent/CompletableFuture$Completion
java/util/concurrent/CompletableFuture$DelayedExecutor java/util/concurrent/CompletableFuture$Signaller
java/util/concurrent/CompletableFuture$TaskSubmitter java/util/concurrent/CompletableFuture$Timeout
java/util/concurrent/CompletableFuture$UniAccept java/util/concurrent/CompletableFuture$UniApply
java/util/concurrent/CompletableFuture$UniCompletion java/util/concurrent/CompletableFuture$UniCompose
java/util/concurrent/CompletableFuture$UniComposeExceptionally
java/util/concurrent/CompletableFuture$UniHandle java/util/concurrent/CompletableFuture$UniRelay
java/util/concurrent/CompletableFuture$UniWhenComplete java/util/concurrent/CompletionException
java/util/concurrent/CompletionService java/util/concurrent/CompletionStage
java/util/concurrent/ConcurrentHashMap$BulkTask java/util/concurrent/ConcurrentHashMap$ReduceValuesTask
java/util/concurrent/ConcurrentHashMap$TreeBin java/util/concurrent/ConcurrentHashMap$TreeNode
java/util/concurrent/ConcurrentLinkedDeque java/util/concurrent/ConcurrentLinkedDeque$Node
java/util/concurrent/ConcurrentLinkedQueue java/util/concurrent/ConcurrentLinkedQueue$CLQSpliterator
java/util/concurrent/ConcurrentLinkedQueue$Node java/util/concurrent/ConcurrentSkipListMap$EntrySet
java/util/concurrent/ConcurrentSkipListMap$Iter java/util/concurrent/ConcurrentSkipListMap$KeyIterator
java/util/concurrent/ConcurrentSkipListMap$KeySet java/util/concurrent/ConcurrentSkipListMap$SubMap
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
java/util/concurrent/Executors$RunnableAdapter java/util/concurrent/Flow$Publisher
java/util/concurrent/Flow$Subscriber java/util/concurrent/Flow$Subscription
java/util/concurrent/ForkJoinPool$ManagedBlocker java/util/concurrent/ForkJoinTask$InterruptibleTask
java/util/concurrent/Future$State java/util/concurrent/FutureTask java/util/concurrent/FutureTask$1
java/util/concurrent/FutureTask$WaitNode java/util/concurrent/LinkedBlockingDeque
java/util/concurrent/LinkedBlockingDeque$Node java/util/concurrent/LinkedBlockingQueue
java/util/concurrent/LinkedBlockingQueue$Node java/util/concurrent/LinkedTransferQueue
java/util/concurrent/LinkedTransferQueue$DualNode java/util/concurrent/Phaser
java/util/concurrent/Phaser$QNode java/util/concurrent/PriorityBlockingQueue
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
java/util/concurrent/TransferQueue java/util/concurrent/atomic/AtomicBoolean
java/util/concurrent/atomic/AtomicIntegerFieldUpdater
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
java/util/concurrent/locks/ReentrantReadWriteLock java/util/concurrent/locks/ReentrantReadWriteLock$FairSync
java/util/concurrent/locks/ReentrantReadWriteLock$NonfairSync
java/util/concurrent/locks/ReentrantReadWriteLock$ReadLock
java/util/concurrent/locks/ReentrantReadWriteLock$Sync
java/util/concurrent/locks/ReentrantReadWriteLock$Sync$HoldCounter
java/util/concurrent/locks/ReentrantReadWriteLock$Sync$ThreadLocalHoldCounter
java/util/concurrent/locks/ReentrantReadWriteLock$WriteLock java/util/concurrent/locks/StampedLock
java/util/function/BooleanSupplier java/util/function/IntBinaryOperator java/util/function/IntConsumer
java/util/function/IntUnaryOperator java/util/function/LongBinaryOperator java/util/function/LongConsumer
java/util/function/ToIntFunction java/util/function/ToLongFunction java/util/function/UnaryOperator
java/util/jar/JarFile$ThreadTrackHolder java/util/jar/JarOutputStream java/util/regex/Pattern$BnM
java/util/stream/AbstractShortCircuitTask java/util/stream/Collectors$1PairBox
java/util/stream/Collectors$Partition$1 java/util/stream/DoublePipeline java/util/stream/DoublePipeline$Head
java/util/stream/DoublePipeline$StatefulOp java/util/stream/DoubleStream
java/util/stream/FindOps$FindSink$OfLong java/util/stream/FindOps$FindTask
java/util/stream/ForEachOps$ForEachOrderedTask java/util/stream/ForEachOps$ForEachTask
java/util/stream/IntPipeline java/util/stream/IntPipeline$1 java/util/stream/IntPipeline$1$1
java/util/stream/IntPipeline$10 java/util/stream/IntPipeline$10$1 java/util/stream/IntPipeline$4
java/util/stream/IntPipeline$4$1 java/util/stream/IntPipeline$Head java/util/stream/IntPipeline$StatefulOp
java/util/stream/IntPipeline$StatelessOp java/util/stream/IntStream java/util/stream/LongPipeline
java/util/stream/LongPipeline$3 java/util/stream/LongPipeline$3$1 java/util/stream/LongPipeline$Head
java/util/stream/LongPipeline$StatelessOp java/util/stream/LongStream java/util/stream/MatchOps$2MatchSink
java/util/stream/Node$Builder$OfInt java/util/stream/Node$Builder$OfLong
java/util/stream/Nodes$AbstractConcNode java/util/stream/Nodes$ArrayNode java/util/stream/Nodes$CollectorTask
java/util/stream/Nodes$CollectorTask$OfRef java/util/stream/Nodes$ConcNode
java/util/stream/Nodes$FixedNodeBuilder java/util/stream/Nodes$IntArrayNode
java/util/stream/Nodes$IntFixedNodeBuilder java/util/stream/Nodes$LongArrayNode
java/util/stream/Nodes$LongFixedNodeBuilder java/util/stream/Nodes$SizedCollectorTask
java/util/stream/Nodes$SizedCollectorTask$OfRef java/util/stream/Nodes$ToArrayTask
java/util/stream/Nodes$ToArrayTask$OfRef java/util/stream/ReduceOps$10
java/util/stream/ReduceOps$13ReducingSink java/util/stream/ReduceOps$16 java/util/stream/ReduceOps$2
java/util/stream/ReduceOps$2ReducingSink java/util/stream/ReduceOps$5 java/util/stream/ReduceOps$5ReducingSink
java/util/stream/ReduceOps$6 java/util/stream/ReduceOps$6ReducingSink java/util/stream/ReduceOps$7
java/util/stream/ReduceOps$7ReducingSink java/util/stream/ReduceOps$8 java/util/stream/ReduceOps$8ReducingSink
java/util/stream/ReduceOps$CountingSink java/util/stream/ReduceOps$CountingSink$OfRef
java/util/stream/ReferencePipeline$15 java/util/stream/ReferencePipeline$15$1
java/util/stream/ReferencePipeline$4 java/util/stream/ReferencePipeline$4$1
java/util/stream/ReferencePipeline$5 java/util/stream/ReferencePipeline$5$1
java/util/stream/ReferencePipeline$8 java/util/stream/ReferencePipeline$8$1FlatMap
java/util/stream/Sink$ChainedDouble java/util/stream/Sink$ChainedInt java/util/stream/Sink$ChainedLong
java/util/stream/Sink$OfDouble java/util/stream/Sink$OfInt java/util/stream/Sink$OfLong
java/util/stream/SliceOps java/util/stream/SliceOps$1 java/util/stream/SliceOps$1$1
java/util/stream/SliceOps$4 java/util/stream/SliceOps$4$1 java/util/stream/SortedOps
java/util/stream/SortedOps$AbstractIntSortingSink java/util/stream/SortedOps$AbstractRefSortingSink
java/util/stream/SortedOps$IntSortingSink java/util/stream/SortedOps$OfInt java/util/stream/SortedOps$OfRef
java/util/stream/SortedOps$RefSortingSink java/util/stream/SortedOps$SizedRefSortingSink
java/util/stream/SpinedBuffer$OfInt java/util/stream/SpinedBuffer$OfPrimitive java/util/stream/Stream$1
java/util/stream/StreamSpliterators java/util/stream/StreamSpliterators$InfiniteSupplyingSpliterator
java/util/stream/StreamSpliterators$InfiniteSupplyingSpliterator$OfDouble
java/util/stream/StreamSpliterators$SliceSpliterator
java/util/stream/StreamSpliterators$SliceSpliterator$OfRef java/util/stream/Streams
java/util/stream/Streams$RangeIntSpliterator java/util/stream/Streams$RangeLongSpliterator
java/util/stream/WhileOps java/util/stream/WhileOps$2 java/util/stream/WhileOps$2$1 java/util/zip/Adler32
java/util/zip/CRC32C java/util/zip/CheckedInputStream java/util/zip/DataFormatException java/util/zip/Deflater
java/util/zip/Deflater$DeflaterZStreamRef java/util/zip/DeflaterOutputStream java/util/zip/GZIPInputStream
java/util/zip/GZIPInputStream$1 java/util/zip/GZIPOutputStream java/util/zip/ZipException
java/util/zip/ZipFile$ZipEntryIterator java/util/zip/ZipOutputStream java/util/zip/ZipOutputStream$XEntry
javax/crypto/KDFParameters javax/security/auth/login/Configuration$Parameters
jdk/internal/access/JavaUtilConcurrentTLRAccess
jdk/internal/classfile/impl/AbstractAttributeMapper$ExceptionsMapper
jdk/internal/classfile/impl/AbstractInstruction
jdk/internal/classfile/impl/AbstractInstruction$UnboundInstruction
jdk/internal/classfile/impl/AbstractPoolEntry$IntegerEntryImpl
jdk/internal/classfile/impl/AbstractPoolEntry$StringEntryImpl
jdk/internal/classfile/impl/AbstractPseudoInstruction
jdk/internal/classfile/impl/AbstractPseudoInstruction$ExceptionCatchImpl
jdk/internal/classfile/impl/ClassFileVersionImpl jdk/internal/classfile/impl/StackCounter
jdk/internal/classfile/impl/StackCounter$Target
jdk/internal/classfile/impl/UnboundAttribute$UnboundExceptionsAttribute jdk/internal/event/Event
jdk/internal/event/SecurityProviderServiceEvent jdk/internal/event/SocketReadEvent
jdk/internal/event/SocketWriteEvent jdk/internal/event/ThreadSleepEvent
jdk/internal/lang/stable/StableValueImpl jdk/internal/loader/AbstractClassLoaderValue$Sub
jdk/internal/loader/URLClassPath$FileLoader jdk/internal/loader/URLClassPath$FileLoader$1
jdk/internal/logger/AbstractLoggerWrapper jdk/internal/logger/LazyLoggers jdk/internal/logger/LazyLoggers$1
jdk/internal/logger/LazyLoggers$JdkLazyLogger jdk/internal/logger/LazyLoggers$LazyLoggerAccessor
jdk/internal/logger/LazyLoggers$LazyLoggerFactories jdk/internal/logger/LazyLoggers$LazyLoggerWrapper
jdk/internal/logger/LazyLoggers$LoggerAccessor jdk/internal/logger/SimpleConsoleLogger
jdk/internal/logger/SurrogateLogger jdk/internal/math/FloatingDecimal jdk/internal/math/FloatingDecimal$1
jdk/internal/math/FloatingDecimal$ASCIIToBinaryBuffer jdk/internal/math/FloatingDecimal$ASCIIToBinaryConverter
jdk/internal/math/FloatingDecimal$BinaryToASCIIBuffer jdk/internal/math/FloatingDecimal$BinaryToASCIIConverter
jdk/internal/math/FloatingDecimal$ExceptionalBinaryToASCIIBuffer
jdk/internal/math/FloatingDecimal$PreparedASCIIToBinaryBuffer jdk/internal/module/ModuleHashes$Builder
jdk/internal/module/ModulePatcher$PatchedModuleReader jdk/internal/module/SystemModuleFinders$2
jdk/internal/module/SystemModules$default jdk/internal/reflect/AccessorUtils
jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor
jdk/internal/reflect/InstantiationExceptionConstructorAccessorImpl
jdk/internal/reflect/MethodHandleBooleanFieldAccessorImpl
jdk/internal/reflect/MethodHandleCharacterFieldAccessorImpl
jdk/internal/reflect/MethodHandleDoubleFieldAccessorImpl
jdk/internal/reflect/MethodHandleFloatFieldAccessorImpl
jdk/internal/reflect/MethodHandleIntegerFieldAccessorImpl
jdk/internal/reflect/MethodHandleLongFieldAccessorImpl jdk/internal/util/HexDigits
jdk/internal/util/OperatingSystem sun/invoke/util/BytecodeDescriptor sun/invoke/util/ValueConversions$1
sun/net/NetHooks sun/net/NetHooks$Provider sun/net/NetProperties sun/net/PlatformSocketImpl
sun/net/ext/ExtendedSocketOptions sun/net/sdp/SdpProvider sun/net/spi/DefaultProxySelector
sun/net/www/MessageHeader sun/net/www/URLConnection sun/net/www/protocol/file/FileURLConnection
sun/net/www/protocol/jrt/Handler sun/nio/ch/AllocatedNativeObject sun/nio/ch/ChannelOutputStream
sun/nio/ch/DefaultSelectorProvider sun/nio/ch/EPoll sun/nio/ch/EPollSelectorProvider
sun/nio/ch/ExtendedSocketOption sun/nio/ch/ExtendedSocketOption$1 sun/nio/ch/IOVecWrapper
sun/nio/ch/IOVecWrapper$1 sun/nio/ch/NativeObject sun/nio/ch/Net sun/nio/ch/Net$1 sun/nio/ch/NioSocketImpl
sun/nio/ch/NioSocketImpl$1 sun/nio/ch/NioSocketImpl$2 sun/nio/ch/OptionKey sun/nio/ch/SelectorProviderImpl
sun/nio/ch/SocketDispatcher sun/nio/ch/SocketOptionRegistry sun/nio/ch/SocketOptionRegistry$LazyInitialization
sun/nio/ch/SocketOptionRegistry$RegistryKey sun/nio/ch/UnixDispatcher sun/nio/cs/StreamDecoder
sun/nio/cs/UTF_8$Decoder sun/nio/fs/UnixChannelFactory$1 sun/nio/fs/UnixDirectoryStream
sun/nio/fs/UnixDirectoryStream$UnixDirectoryIterator sun/nio/fs/UnixException
sun/nio/fs/UnixFileAttributeViews$Posix sun/nio/fs/UnixFileSystem$Flags sun/nio/fs/UnixSecureDirectoryStream
sun/reflect/annotation/AnnotatedTypeFactory sun/reflect/annotation/AnnotatedTypeFactory$AnnotatedTypeBaseImpl
sun/reflect/annotation/AnnotationInvocationHandler sun/reflect/annotation/AnnotationType
sun/reflect/annotation/AnnotationTypeMismatchExceptionProxy sun/reflect/annotation/ExceptionProxy
sun/reflect/annotation/TypeAnnotation sun/reflect/annotation/TypeAnnotation$LocationInfo
sun/reflect/annotation/TypeAnnotation$LocationInfo$Location
sun/reflect/annotation/TypeAnnotation$TypeAnnotationTarget
sun/reflect/annotation/TypeAnnotation$TypeAnnotationTargetInfo sun/reflect/annotation/TypeAnnotationParser
sun/reflect/generics/factory/CoreReflectionFactory sun/reflect/generics/factory/GenericsFactory
sun/reflect/generics/parser/SignatureParser sun/reflect/generics/reflectiveObjects/GenericArrayTypeImpl
sun/reflect/generics/reflectiveObjects/LazyReflectiveObjectGenerator
sun/reflect/generics/reflectiveObjects/ParameterizedTypeImpl
sun/reflect/generics/reflectiveObjects/TypeVariableImpl
sun/reflect/generics/reflectiveObjects/WildcardTypeImpl sun/reflect/generics/repository/AbstractRepository
sun/reflect/generics/repository/ClassRepository sun/reflect/generics/repository/ConstructorRepository
sun/reflect/generics/repository/FieldRepository sun/reflect/generics/repository/GenericDeclRepository
sun/reflect/generics/repository/MethodRepository sun/reflect/generics/scope/AbstractScope
sun/reflect/generics/scope/ClassScope sun/reflect/generics/scope/ConstructorScope
sun/reflect/generics/scope/MethodScope sun/reflect/generics/scope/Scope
sun/reflect/generics/tree/ArrayTypeSignature sun/reflect/generics/tree/BaseType
sun/reflect/generics/tree/BottomSignature sun/reflect/generics/tree/ClassSignature
sun/reflect/generics/tree/ClassTypeSignature sun/reflect/generics/tree/FieldTypeSignature
sun/reflect/generics/tree/FormalTypeParameter sun/reflect/generics/tree/IntSignature
sun/reflect/generics/tree/LongSignature sun/reflect/generics/tree/MethodTypeSignature
sun/reflect/generics/tree/ReturnType sun/reflect/generics/tree/Signature
sun/reflect/generics/tree/SimpleClassTypeSignature sun/reflect/generics/tree/Tree
sun/reflect/generics/tree/TypeArgument sun/reflect/generics/tree/TypeSignature
sun/reflect/generics/tree/TypeTree sun/reflect/generics/tree/TypeVariableSignature
sun/reflect/generics/tree/VoidDescriptor sun/reflect/generics/tree/Wildcard
sun/reflect/generics/visitor/Reifier sun/reflect/generics/visitor/TypeTreeVisitor sun/reflect/misc/MethodUtil
sun/reflect/misc/MethodUtil$1 sun/reflect/misc/ReflectUtil sun/reflect/misc/Trampoline
sun/security/jca/GetInstance sun/security/jca/GetInstance$Instance sun/security/jca/ProviderConfig
sun/security/jca/ProviderList sun/security/jca/ProviderList$1 sun/security/jca/ProviderList$2
sun/security/jca/Providers sun/security/provider/ByteArrayAccess sun/security/provider/ByteArrayAccess$BE
sun/security/provider/DigestBase sun/security/provider/FileInputStreamPool
sun/security/provider/FileInputStreamPool$StreamRef
sun/security/provider/FileInputStreamPool$UnclosableInputStream sun/security/provider/NativePRNG
sun/security/provider/NativePRNG$Blocking sun/security/provider/NativePRNG$NonBlocking
sun/security/provider/NativePRNG$RandomIO sun/security/provider/NativePRNG$Variant sun/security/provider/SHA
sun/security/provider/SecureRandom sun/security/provider/Sun sun/security/provider/SunEntries
sun/security/util/AbstractAlgorithmConstraints sun/security/util/CryptoAlgorithmConstraints
sun/security/util/CryptoAlgorithmConstraints$CryptoHolder sun/security/util/KnownOIDs
sun/security/util/MessageDigestSpi2 sun/security/util/SecurityConstants
sun/security/util/SecurityProviderConstants sun/text/resources/cldr/FormatData_en
sun/util/logging/PlatformLogger sun/util/logging/PlatformLogger$ConfigurableBridge$LoggerConfiguration
sun/util/logging/PlatformLogger$Level
""".split()  # noqa: SIM905
