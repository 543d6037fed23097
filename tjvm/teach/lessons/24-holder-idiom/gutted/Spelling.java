public class Spelling {
    private static final Dictionary dictionary = new Dictionary();

    /** The one dictionary, which is loaded when first asked for. */
    public static Dictionary dictionary() {
        return dictionary;
    }

    public static String language() {
        return "en";
    }
}
