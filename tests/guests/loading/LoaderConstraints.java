// Two loaders may not pass each other different classes under one name, whichever is loaded first.
import java.io.*;
import java.util.List;

public class LoaderConstraints {
    public static class Token { }
    public interface Sink { void take(Token token); }

    public static class Host {
        public static Token stored;
        public static void accept(Token[] tokens) { }
        public void take(Token token) { }
    }

    public static class ChildCalls implements Runnable { public void run() { Host.accept(new Token[0]); } }
    public static class ChildReads implements Runnable { public void run() { new Token(); Object seen = Host.stored; } }
    public static class ChildCallsFirst implements Runnable { public void run() { Host.accept(null); new Token(); } }

    public static class ChildOverrides extends Host implements Runnable {
        @Override public void take(Token token) { }
        public void run() { }
    }

    public static class ChildImplements implements Sink, Runnable {
        public void take(Token token) { }
        public void run() { }
    }

    static class ChildFirst extends ClassLoader {
        ChildFirst() { super("child", getSystemClassLoader()); }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.contains("$Child") && !name.endsWith("$Token")) return super.loadClass(name, resolve);
            try (InputStream in = getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        new Token();
        for (String name : List.of("Calls", "Reads", "CallsFirst", "Overrides", "Implements")) {
            ClassLoader loader = new ChildFirst();
            try {
                if (!name.equals("CallsFirst")) loader.loadClass("LoaderConstraints$Token");
                ((Runnable) loader.loadClass("LoaderConstraints$Child" + name).getConstructor().newInstance()).run();
                System.out.println(name + ": fine");
            } catch (LinkageError e) {
                System.out.println(name + ": " + e.toString().replaceAll("@[0-9a-f]+", "@"));
            }
        }
    }
}
