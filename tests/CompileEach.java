import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles many programs apart from each other in one JVM. Arguments: (source, release, folder)... */
public class CompileEach {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 3) {
            String source = args[i], release = args[i + 1], folder = args[i + 2];
            var said = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler().run(null, said, said,
                    "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8",
                    "--release", release, "-cp", folder, "-d", folder, source);
            if (status != 0) Files.write(Path.of(folder, "errors.txt"), said.toByteArray());
        }
    }
}
