// flags: -ea -da:LauncherOptions$Quiet -Dempty -Dpair=a=b -Xms8m --add-opens java.base/java.lang=ALL-UNNAMED
// args: -cp --seed @file 你好
// stdin: one\ntwo
// exit: 4
import java.util.Arrays;

public class LauncherOptions {
    static class Quiet {}

    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(args));
        System.out.println(System.getProperty("empty").isEmpty());
        System.out.println(System.getProperty("pair"));
        System.out.println(LauncherOptions.class.desiredAssertionStatus());
        System.out.println(Quiet.class.desiredAssertionStatus());
        System.out.println(String.class.desiredAssertionStatus());
        System.out.println(String.class.getModule().isOpen("java.lang", Quiet.class.getModule()));
        System.out.println(new String(System.in.readAllBytes()));
        System.exit(4);
    }
}
