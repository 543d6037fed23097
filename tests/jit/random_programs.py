"""Seeded random Java programs that lean on what the compiler is bold about.

Each method is called in three phases. The first keeps to a few classes, small numbers and arrays that are
long enough, so that the compiler makes guesses. The later ones break them.
"""

import random

_PRELUDE = """
    interface Op { int apply(int x); default long wide(long x) { return x ^ apply((int) x); } }
    static class Plus implements Op {
        int n; Plus(int n) { this.n = n; } public int apply(int x) { return x + n; }
    }
    static class Times extends Plus { Times(int n) { super(n); } public int apply(int x) { return x * n; } }
    static final class Same extends Plus { Same(int n) { super(n); } }
    record Over(int n) implements Op { public int apply(int x) { return x / n; } }
    static final class Box {
        int i; long l; double d; float f; byte b; char c; short s; boolean z; Box next; volatile int v;
        Integer tag = 0;
        Box(int i, Box next) { this.i = i; this.next = next; }
        synchronized int bump(int by) { return i += by; }
    }
    static final class Failure extends RuntimeException { Failure() { super("failure"); } }
    static class Signal extends RuntimeException {
        final int n; Signal(int n) { super(null, null, false, false); this.n = n; }
    }
    static final class Stop extends Signal { Stop(int n) { super(n); } }
    static final Stop STOP = new Stop(9);
    static int even(int n) { if ((n & 3) == 1) throw new Signal(n); if (n % 7 == 2) throw STOP; return n; }
    static int tidy(int n, Box box) { try { return even(n); } finally { box.s++; } }
    static synchronized int guarded(int n) { return even(n); }
    static final String[] TEXTS = {"", "a", "abcabcabd".repeat(5), "ab\\u20acd", "ab\\u20ac".repeat(9), null};
    static final int[] TABLE = {3, 1, 4, 1, 5, 9, 2, 6};
    static final java.lang.invoke.VarHandle I;
    static {
        try { I = java.lang.invoke.MethodHandles.lookup().findVarHandle(Box.class, "i", int.class); }
        catch (ReflectiveOperationException e) { throw new AssertionError(e); }
    }
    static Box shared = new Box(1, null);
    static int counter;

    static int trace(Throwable thrown) {
        int hash = thrown.getClass().getName().hashCode();
        for (StackTraceElement frame : thrown.getStackTrace()) hash = hash * 31 + frame.getLineNumber();
        return hash;
    }
    static int sum(Box box) {
        int sum = 0;
        for (int left = 4; box != null && left > 0; box = box.next, left--) {
            sum = sum * 31 + box.i + Long.hashCode(box.l) + Double.hashCode(box.d) + Float.hashCode(box.f);
            sum += box.b + box.c + box.s + box.v + (box.z ? 1 : 0);
            sum += box.tag + (box.tag == Integer.valueOf(box.tag.intValue()) ? 1 : 0);
        }
        return sum;
    }
    static int down(int n, Box box) { return n <= 0 ? box.i : down(n - 1, new Box(box.i + n, box)) ^ n; }
    static long many(int a, long b, double c, int d, long e, float f, Box g, long h, int i) {
        return a + b * 3 + (long) c + d * 5 + e * 7 + (long) f + g.i + h * 11 + i;
    }
    interface Subject { long run(int a, int b, long l, double d, int[] ints, Op op, Box p); }
    static long exercise(Subject subject) {
        java.util.Random random = new java.util.Random(1);
        long hash = 0;
        for (int call = 0; call < CALLS; call++) {
            int phase = call * 3 / CALLS, reach = phase == 0 ? 9 : phase == 1 ? 40 : Integer.MAX_VALUE;
            int a = random.nextInt(reach) - phase * 9, b = random.nextInt(reach) * (phase == 2 ? -call : 1);
            int[] ints = phase == 2 && call % 13 == 0 ? null : new int[phase == 0 ? 48 : random.nextInt(50)];
            Op op = switch (random.nextInt(1 + phase * 3)) {
                case 0 -> new Plus(a); case 1 -> new Times(b); case 2 -> new Same(a);
                case 3 -> new Over(b & 3); case 4 -> x -> ~x; case 5 -> Integer::reverse; default -> null;
            };
            Box p = phase == 2 && call % 7 == 0 ? null : call % 5 == phase + 3 ? shared : new Box(call, null);
            try {
                hash = hash * 31 + subject.run(a, b, (long) a * b, a / (double) b, ints, op, p);
            } catch (RuntimeException e) {
                hash = hash * 31 + trace(e);
            }
            hash += java.util.Arrays.hashCode(ints) + sum(p) + sum(shared) + counter;
        }
        return hash;
    }
"""
_PARAMETERS = "int a, int b, long l, double d, int[] ints, Op op, Box p"
_LOCALS = """int c = 7; float f = 1.5f; Box q = new Box(a, null), r = new Box(b, q); Object o = op;
byte[] bytes = new byte[44]; double[] doubles = new double[44]; Object[] objects = new Plus[4];
Integer boxed = a; Long wide = l; String text = TEXTS[a & 3]; int[][] grid = new int[2][44];"""
_RESULT = """return a + 3L * b + 5L * c + l + Double.hashCode(d) + Float.hashCode(f) + sum(q) + r.i
+ java.util.Arrays.hashCode(bytes) + java.util.Arrays.hashCode(doubles) + boxed + wide
+ (boxed == Integer.valueOf(boxed.intValue()) ? 1 : 0) + java.util.Arrays.deepHashCode(grid);"""

# Each <name> is replaced by a random choice from that list. The first few of each end the recursion.
_GRAMMAR = {
    "int": [
        "<ivar>", "<ivar>", "<counter>", "<small>", "<box>.i",
        "<edge>", "(<int> <arithmetic> <int>)", "(<int> <arithmetic> <int>)", "(<int> <shift> <int>)",
        "(<int> / (<int> | 1))", "(<int> % (<ivar> + 1))", "(<test> ? <int> : <int>)", "(int) <long>",
        "(int) <double>", "(byte) <int>", "(char) <int>", "ints[<index>]", "bytes[<index>]", "ints.length",
        "TABLE[<int> & 7]", "op.apply(<int>)", "<box>.<narrow>", "<box>.bump(<int>)", "counter", "<box>.v",
        "Math.max(<int>, <int>)", "down(<int> & 7, <box>)", "Integer.valueOf(<int>).hashCode()",
        "((Plus) o).n", "new Times(<int>).apply(<int>)", "(int) I.getAndAdd(<box>, <ivar>)",
        "((Op) x<fresh> -> 3 * <small>).apply(<int>)", "Long.compare(<long>, <long>)",
        "(int) boxed", "even(<int>)", "tidy(<int>, <box>)", "guarded(<int>)", "grid[<ivar> & 1][<index>]",
        "text.indexOf(<int> & 3 | 96, <int>)", "text.indexOf(<text>, <ivar>)", "text.compareTo(<text>)",
        "Math.addExact(<int>, <int>)", "Math.abs(<int>)", "Integer.remainderUnsigned(<int>, <ivar>)",
    ],
    "long": [
        "l", "<box>.l", "(long) <ivar>", "Long.MIN_VALUE", "l",
        "(<long> <arithmetic> <long>)", "(<long> <shift> <int>)", "(<long> / (<int> | 1))", "(long) <double>",
        "op.wide(<long>)", "many(<int>, l, d, <int>, <long>, f, <box>, <long>, <int>)",
        "(long) wide", "Math.multiplyHigh(<long>, <long>)", "Math.min(<long>, <long>)",
    ],
    "double": [
        "d", "<box>.d", "f", "<box>.f", "0.25",
        "(<double> <real> <double>)", "(double) <long>", "Math.sqrt(<double>)", "doubles[<index>]",
        "(-<double> + 0.0)", "(float) <int>",
    ],
    "test": [
        "<ivar> <relation> <small>", "<ivar> <relation> <ivar>", "<box>.z", "p == null", "q == <box>",
        "<int> <relation> <int>", "<long> <relation> <long>", "<double> <relation> <double>",
        "(<test> && <test>)", "!(<test>)", "o instanceof Plus", "o instanceof Same", "o instanceof Op",
        "<box>.next != null", "boxed == Integer.valueOf(<int>)", "wide == Long.valueOf(<ivar>)",
        "(Object) Character.valueOf((char) <ivar>) == o", "o == boxed", "text.equals(<text>)",
    ],
    "statement": [
        "<ivar> = <int>;", "<ivar> += <int>;", "l ^= <long>;", "d = <double>;", "ints[<index>] += <int>;",
        "f = (float) <double>;", "<box>.i = <int>;", "<box>.l += <long>;", "<box>.d = <double>;",
        "<box>.<narrow> += <int>;", "<box>.z = <test>;", "<box>.f -= <int>;", "<box>.v++;",
        "counter += <int>;",
        "bytes[<index>] = (byte) <int>;", "doubles[<index>] = <double>;", "objects[<int> & 3] = o;",
        "q = new Box(<int>, <box>);", "r = <test> ? q : new Box(<int>, null);", "<box>.next = <box>;",
        "if (<test>) shared = q;", "if (<test>) o = <test> ? q : new Same(<int>);",
        "if (<test>) {\n<block>}", "if (<test>) {\n<block>} else {\n<block>}", "<loop>", "<loop>", "<loop>",
        "<loop>", "if (<ivar> > 30 && <test>) throw new Failure();", "if (<test>) <leave>;",
        "try {\n<block>} catch (RuntimeException e<fresh>) {\nl++;\n}",
        "try {\n<block>l += even(<int>);\n} catch (Stop e<fresh>) {\n<block>}",
        "try {\nl += tidy(<int>, <box>);\n<block>} catch (Signal e<fresh>) {\n<block>}",
        "if (<test>) throw new Stop(<int>);", "boxed = 0 + <int>;", "wide += <int>;",
        "<box>.tag = 0 + <int>;", "<box>.tag = boxed;", "if (<test>) o = boxed;",
        "text = <text>;", "grid[<ivar> & 1][<index>] = <int>;",
        "try {\n<block>} finally {\nc ^= <ivar>;\n}", "synchronized (<box>) {\n<block>}",
        "switch (<int> & 7) {\ncase 0:\n<block>case 1: case 5:\n<block>break;\ncase 2: break;\ndefault:}",
        "switch (<ivar>) {\ncase -9: c--; break;\ncase 3:\n<block>break;\ncase 1000: c++;\n}",
    ],
}  # fmt: skip
_WORDS = {
    "ivar": ["a", "b", "c"],
    "box": ["p", "q", "q", "r", "shared"],
    "small": ["0", "1", "2", "5", "(-1)", "17"],
    "edge": ["Integer.MAX_VALUE", "Integer.MIN_VALUE", "65536", "(-129)"],
    "text": ["TEXTS[a & 3]", "TEXTS[(b & 63) % 6]", '"abd"', '"\\u20aca"'],
    "narrow": ["b", "c", "s"],
    "arithmetic": ["+", "-", "*", "&", "|", "^"],
    "real": ["+", "-", "*", "/", "%"],
    "shift": ["<<", ">>", ">>>"],
    "relation": ["<", "<=", ">", ">=", "==", "!="],
}
_LOOPS = [
    "int # = 0; # < 12; #++", "int # = 0; # < ints.length; #++", "int # = 1; # <= (a & 31); #++",
    "int # = 20; # >= 0; #--", "int # = b & 15; # < 40; # += 3", "int # = ints.length - 1; # > 2; # -= 2",
    "int # = Integer.MAX_VALUE - 9; # < Integer.MAX_VALUE - (a & 3) && # > 0; # += 4",
    "int # = 0; 9 > #; #++",
]  # fmt: skip
_SIMPLE = 5


class _Writer:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._counters = []
        self._names = 0
        self._grammar = _GRAMMAR

    def method(self):
        """Each uses a part of the grammar. With all of it, every object would escape and every loop throw."""
        self._grammar = {
            name: choices[:_SIMPLE] + [each for each in choices[_SIMPLE:] if self._random.random() < 0.4]
            for name, choices in _GRAMMAR.items()
        }
        return self.expand("<block><loop>\n<block>", 3)

    def expand(self, text, depth):
        while (start := self._next_hole(text)) is not None:
            stop = text.index(">", start)
            text = text[:start] + self._fill(text[start + 1 : stop], depth) + text[stop + 1 :]
        return text

    def _next_hole(self, text):
        return next((at for at in range(len(text) - 1) if text[at] == "<" and text[at + 1].isalpha()), None)

    def _fill(self, name, depth):
        choose, counter = self._random.choice, self._counters[-1] if self._counters else "(c & 31)"
        if name == "fresh":
            self._names += 1
            return str(self._names)
        if name == "block":
            return "".join(self._fill("statement", depth) + "\n" for _ in range(self._random.randint(1, 3)))
        if name == "loop":
            self._counters.append(f"i{self._fill('fresh', depth)}")
            text = (
                f"for ({choose(_LOOPS).replace('#', self._counters[-1])}) {{\n{self._fill('block', depth)}}}"
            )
            self._counters.pop()
            return text
        special = {
            "counter": [counter],
            "index": [
                counter,
                counter,
                f"{counter} + 1",
                f"{counter} + (b & 3)",
                f"{counter} - (a >> 4)",
                "a & 15",
            ],
            "leave": ["break", "continue"] if self._counters else ["return l"],
        }
        if name in _GRAMMAR:
            return self.expand(choose(self._grammar[name][: None if depth > 0 else _SIMPLE]), depth - 1)
        return choose((special | _WORDS)[name])


def program(seed, methods=8, calls=600):
    writer = _Writer(seed)
    bodies = [writer.method() for _ in range(methods)]
    declared = [
        f"static long m{n}({_PARAMETERS}) {{\n{_LOCALS}\n{body}{_RESULT}\n}}" for n, body in enumerate(bodies)
    ]
    called = [f"System.out.println(exercise(Random{seed}::m{n}));" for n in range(methods)]
    main = ["public static void main(String[] arguments) {", *called, "}"]
    head = ["// flags: -XX:-OmitStackTraceInFastThrow"]  # or HotSpot's own compiler would change the traces
    head += [f"public class Random{seed} {{", f"static final int CALLS = {calls};", _PRELUDE]
    return "\n".join([*head, *declared, *main, "}\n"])
