import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.*;
import static java.nio.file.StandardOpenOption.*;

import java.nio.ByteBuffer;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

/** java.nio.file: attributes, links, copies, moves and directory streams. */
public class PathsAndLinks {
    public static void main(String[] args) throws Exception {
        Path top = Path.of("top 目录"), deep = top.resolve("a/b"), file = deep.resolve("f.txt");
        Files.createDirectories(deep);
        Files.writeString(file, "héllo");
        Files.writeString(file, " there", APPEND);
        show("read", () -> Files.readString(file));
        show("missing", () -> Files.size(top.resolve("none")));
        show("exists already", () -> Files.createFile(file));
        show("read a folder", () -> Files.readAllBytes(top));
        show("list a file", () -> Files.newDirectoryStream(file));
        attempt("not empty", () -> Files.delete(top));

        Path link = Files.createSymbolicLink(top.resolve("link"), Path.of("a/b"));
        Path loop = Files.createSymbolicLink(top.resolve("loop"), Path.of("loop"));
        Path dangling = Files.createSymbolicLink(top.resolve("dangling"), Path.of("later"));
        Path here = Path.of("").toRealPath();
        show("through a link", () -> here.relativize(link.resolve("../b/f.txt").toRealPath()));
        show("target", () -> Files.readSymbolicLink(link));
        show("not a link", () -> Files.readSymbolicLink(file));
        show("loop", () -> Files.size(loop));
        show("dangling", () -> Files.exists(dangling) + " " + Files.exists(dangling, NOFOLLOW_LINKS));
        show("no follow", () -> Files.newByteChannel(dangling, CREATE, WRITE, NOFOLLOW_LINKS));
        show("create through", () -> Files.size(Files.writeString(dangling, "x").resolveSibling("later")));
        Path hard = Files.createLink(top.resolve("hard"), file);
        show("hard link", () -> Files.getAttribute(file, "unix:nlink") + " " + Files.isSameFile(hard, file));

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Files.setLastModifiedTime(file, FileTime.from(java.time.Instant.parse("2001-02-03T04:05:06.123456789Z")));
        Files.setOwner(file, Files.getOwner(top));
        Path copy = Files.copy(hard, top.resolve("copy"), COPY_ATTRIBUTES);
        var attributes = Files.readAttributes(copy, PosixFileAttributes.class);
        show("copy", () -> attributes.size() + " " + attributes.lastModifiedTime());
        show("its mode", () -> PosixFilePermissions.toString(attributes.permissions()));
        show("its owner", () -> attributes.owner().getName().equals(System.getProperty("user.name")));
        var users = FileSystems.getDefault().getUserPrincipalLookupService();
        show("nobody", () -> users.lookupPrincipalByName("no such user"));
        show("copy over", () -> Files.copy(file, copy));
        show("copy a link", () -> Files.isSymbolicLink(Files.copy(link, top.resolve("link2"), NOFOLLOW_LINKS)));
        show("move into itself", () -> Files.move(top, deep.resolve("top"), ATOMIC_MOVE));
        show("move over a folder", () -> Files.move(copy, deep, ATOMIC_MOVE));
        show("move a folder", () -> Files.move(top.resolve("a"), top.resolve("c")));
        show("replace", () -> Files.readString(Files.move(top.resolve("later"), copy, REPLACE_EXISTING)));
        show("store", () -> Files.getFileStore(top).getTotalSpace() > 0);
        show("stores", () -> FileSystems.getDefault().getFileStores().iterator().hasNext());

        var extras = Files.getFileAttributeView(copy, UserDefinedFileAttributeView.class);
        if (Files.getFileStore(here).supportsFileAttributeView("user")) {
            extras.write("colour", ByteBuffer.wrap("red".getBytes()));
            show("extra", () -> extras.list() + " " + extras.size("colour"));
            extras.delete("colour");
            show("extra gone", () -> extras.size("colour"));
        }
        try (var folder = (SecureDirectoryStream<Path>) Files.newDirectoryStream(top.resolve("c"))) {
            Files.move(top.resolve("c"), top.resolve("d"));
            folder.newByteChannel(Path.of("new"), Set.of(CREATE, WRITE)).close();
            folder.move(Path.of("new"), folder, Path.of("../newer"));
            folder.deleteFile(Path.of("b/f.txt"));
            attempt("not a folder", () -> folder.deleteDirectory(Path.of("../copy")));
        }
        try (var temporary = Files.newByteChannel(top.resolve("temporary"), CREATE, WRITE, DELETE_ON_CLOSE)) {
            show("unlinked", () -> temporary.write(ByteBuffer.allocate(3)) + " " + temporary.size());
        }
        List<Path> all = Files.walk(top).sorted(Comparator.reverseOrder()).toList();
        show("walk", () -> all);
        for (Path path : all) Files.delete(path);
        show("gone", () -> Files.notExists(top));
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
