// release: 25
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.Consumer;

public class Constants {
    static int calls;

    static Object pick(MethodHandles.Lookup lookup, String name, Class<?> type, Object... given) {
        calls++;
        return switch (name) {
            case "fail" -> throw new IllegalStateException("no");
            case "none" -> null;
            case "first" -> given[0];
            default -> Arrays.deepToString(given);
        };
    }

    static CallSite refuse(MethodHandles.Lookup lookup, String name, MethodType type) {
        calls++;
        return null;
    }

    static final ClassDesc SELF = ClassDesc.of("Constants");

    static DynamicConstantDesc<?> constant(String name, ClassDesc type, ConstantDesc... given) {
        return DynamicConstantDesc.ofNamed(ofConstantBootstrap(SELF, "pick", CD_Object, CD_Object.arrayType()), name, type, given);
    }

    static void twice(ClassDesc type, Consumer<CodeBuilder> body) throws Throwable {
        var signature = MethodTypeDesc.of(type);
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Made"), made -> made.withMethodBody("get", signature, ClassFile.ACC_STATIC,
            body.andThen(code -> code.return_(java.lang.classfile.TypeKind.from(type)))));
        var lookup = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, "data", true, MethodHandles.Lookup.ClassOption.NESTMATE);
        MethodHandle get = lookup.findStatic(lookup.lookupClass(), "get", signature.resolveConstantDesc(lookup));
        calls = 0;
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(get.invoke() + " after " + calls);
            } catch (LinkageError e) {
                System.out.println(e.getClass() + " after " + calls);
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        twice(CD_Object, code -> code.ldc(constant("none", CD_Object)));
        twice(CD_Object, code -> code.ldc(constant("fail", CD_Object)));
        twice(CD_byte, code -> code.ldc(DynamicConstantDesc.ofNamed(BSM_EXPLICIT_CAST, "_", CD_byte, -3)));
        twice(CD_long, code -> code.ldc(constant("first", CD_long, -1L << 40)));
        twice(CD_double, code -> code.ldc(constant("first", CD_double, -2.5)));
        twice(CD_Object, code -> code.ldc(constant("all", CD_Object, constant("none", CD_Object))));
        twice(CD_Object, code -> code.ldc(constant("all", CD_Object, 1, 2f, "s", CD_List, MTD_void, constant("first", CD_int, 7),
            MethodHandleDesc.ofField(DirectMethodHandleDesc.Kind.STATIC_GETTER, SELF, "calls", CD_int))));
        twice(CD_Object, code -> code.ldc(DynamicConstantDesc.ofNamed(BSM_CLASS_DATA, "_", CD_Object)));
        twice(CD_Object, code -> code.ldc(MethodHandleDesc.ofConstructor(SELF, CD_int)));
        twice(CD_Object, code -> code.ldc(MethodTypeDesc.of(ClassDesc.of("Absent"))));
        twice(CD_int, code -> code.invokedynamic(DynamicCallSiteDesc.of(ofCallsiteBootstrap(SELF, "refuse", CD_CallSite), MethodTypeDesc.of(CD_int))));
    }
}
