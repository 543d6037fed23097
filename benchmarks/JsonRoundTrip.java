// Stresses a recursive printer and parser: StringBuilder, instanceof, switches, boxing and number conversion.
import java.util.*;

public class JsonRoundTrip {
    static Object make(Random random, int depth) {
        switch (depth == 0 ? 2 + random.nextInt(4) : random.nextInt(depth > 3 ? 2 : 6)) {
            case 0:
                Map<String, Object> map = new LinkedHashMap<>();
                for (int i = 0; i < 6; i++) map.put("key" + random.nextInt(50), make(random, depth - 1));
                return map;
            case 1:
                List<Object> list = new ArrayList<>();
                for (int i = 0; i < 6; i++) list.add(make(random, depth - 1));
                return list;
            case 2: return random.nextLong() >> 30;
            case 3: return random.nextInt(100_000) / 8.0;
            case 4: return "say \"" + Integer.toHexString(random.nextInt()) + "\"";
            default: return random.nextBoolean();
        }
    }

    static void print(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            map.forEach((key, each) -> {
                print(key, out);
                print(each, out.append(':'));
                out.append(',');
            });
            out.setCharAt(out.length() - 1, '}');
        } else if (value instanceof List<?> list) {
            out.append('[');
            for (Object each : list) {
                print(each, out);
                out.append(',');
            }
            out.setCharAt(out.length() - 1, ']');
        } else if (value instanceof String text) {
            out.append('"').append(text.replace("\"", "\\\"")).append('"');
        } else {
            out.append(value);
        }
    }

    static class Parser {
        final String text;
        int at;

        Parser(String text) { this.text = text; }

        Object value() {
            int start = at;
            switch (text.charAt(at++)) {
                case '{':
                    Map<Object, Object> map = new HashMap<>();
                    do {
                        Object key = value();
                        at++;
                        map.put(key, value());
                    } while (text.charAt(at++) == ',');
                    return map;
                case '[':
                    List<Object> list = new LinkedList<>();
                    do list.add(value()); while (text.charAt(at++) == ',');
                    return list;
                case '"':
                    StringBuilder out = new StringBuilder();
                    for (char c; (c = text.charAt(at++)) != '"'; ) out.append(c == '\\' ? text.charAt(at++) : c);
                    return out.toString();
                default:
                    while (",]}".indexOf(text.charAt(at)) < 0) at++;
                    String word = text.substring(start, at);
                    if (Character.isLetter(word.charAt(0))) return Boolean.valueOf(word);
                    return word.contains(".") ? (Object) Double.valueOf(word) : (Object) Long.valueOf(word);
            }
        }
    }

    static long round() {
        Random random = new Random(3);
        long checksum = 0;
        for (int i = 0; i < 60; i++) {
            Object tree = make(random, 6);
            StringBuilder out = new StringBuilder();
            print(tree, out);
            Object copy = new Parser(out.toString()).value();
            checksum = checksum * 31 + out.length() + copy.hashCode() + (copy.equals(tree) ? 1 : 0);
        }
        return checksum;
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0, n = Integer.parseInt(args[0]); i < n; i++) {
            long start = System.nanoTime();
            long checksum = round();
            System.out.println(checksum + " " + (System.nanoTime() - start));
        }
    }
}
