public class Database {
    /** Where the database is. Fails until that has been set. */
    public static String url() {
        return Environment.require();
    }
}
