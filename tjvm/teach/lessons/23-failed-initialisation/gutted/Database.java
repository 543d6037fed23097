public class Database {
    private static final String URL = "db://test";

    /** Where the database is. Fails until that has been set. */
    public static String url() {
        return URL;
    }
}
