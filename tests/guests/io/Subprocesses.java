// stdin: first\nsecond\n
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.TimeUnit;

public class Subprocesses {
    public static void main(String[] args) throws Exception {
        show("output", () -> output(shell("echo out é; echo err >&2").redirectErrorStream(true).start()));
        show("status", () -> shell("exit 7").start().waitFor());
        show("missing", () -> new ProcessBuilder("no such program").start());
        show("missing folder", () -> shell("true").directory(new File("none")).start());
        Path script = Files.writeString(Files.createDirectory(Path.of("a 目录")).resolve("script"), "echo $1 $GREETING; basename \"$PWD\"");
        var builder = new ProcessBuilder("./script", "two words").directory(script.getParent().toFile());
        builder.environment().put("GREETING", "a=b");
        show("not executable", builder::start);
        script.toFile().setExecutable(true);
        show("script", () -> output(builder.start()));
        show("inherited", () -> shell("read line; echo got $line").inheritIO().start().waitFor());
        show("what is left", () -> new String(System.in.readAllBytes()));
        shell("echo saved").redirectOutput(new File("log")).start().waitFor();
        show("redirected", () -> output(new ProcessBuilder("cat").redirectInput(new File("log")).start()));
        show("pipeline", () -> output(ProcessBuilder.startPipeline(List.of(shell("sleep 0.05; echo abc"), shell("tr a-z A-Z"))).get(1)));

        Process cat = new ProcessBuilder("cat").start();
        new Thread(() -> {
            try (var out = cat.getOutputStream()) {
                out.write(new byte[500_000]);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }).start();
        show("both ways", () -> cat.getInputStream().readAllBytes().length);

        Process waiting = new ProcessBuilder("cat", "-u").start();
        show("running", () -> waiting.waitFor(20, TimeUnit.MILLISECONDS) + " " + waiting.isAlive());
        show("family", () -> ProcessHandle.current().children().anyMatch(waiting.toHandle()::equals)
                && waiting.toHandle().parent().get().equals(ProcessHandle.current()));
        show("arguments", () -> waiting.info().arguments().get());
        waiting.toHandle().destroyForcibly();
        show("killed", () -> waiting.onExit().get().exitValue());

        shell("mkfifo fifo").start().waitFor();
        shell("sleep 0.05; echo late > fifo").start();
        show("named pipe", () -> Files.readString(Path.of("fifo")));
        Process reader = shell("sleep 0.05; cat fifo").start();
        Files.writeString(Path.of("fifo"), "early");
        show("the other way", () -> output(reader));
        shell("exec > fifo; sleep 0.05; printf ab").start();
        var shared = new FileInputStream("fifo");
        var rival = new java.util.concurrent.FutureTask<>(shared::read);
        new Thread(rival).start();
        show("two readers", () -> shared.read() + rival.get());
    }

    static ProcessBuilder shell(String command) {
        return new ProcessBuilder("sh", "-c", command);
    }

    static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes());
    }

    interface Step { Object run() throws Exception; }
    interface Action { void run() throws Exception; }

    static void show(String what, Step step) {
        Object result;
        try {
            result = step.run();
        } catch (Exception e) {
            result = e;
        }
        System.out.println(what + ": " + (result instanceof Object[] all ? Arrays.toString(all) : result));
    }

    static void attempt(String what, Action action) {
        show(what, () -> { action.run(); return "done"; });
    }
}
