// flags: -Djava.util.prefs.userRoot=.
import java.security.SecureRandom;
import java.util.*;
import java.util.prefs.Preferences;

public class Surroundings {
    public static void main(String[] args) throws Exception {
        System.out.println(TimeZone.getDefault().getID() + " " + System.getenv("LC_ALL") + " " + System.console());
        System.out.println(new SecureRandom().generateSeed(9).length + " " + UUID.randomUUID().version());
        var node = Preferences.userRoot().node("example");
        node.put("key", "välue");
        node.sync();
        System.out.println(node.get("key", null) + " " + System.inheritedChannel());
        System.out.close();
        System.out.println("unseen");
    }
}
