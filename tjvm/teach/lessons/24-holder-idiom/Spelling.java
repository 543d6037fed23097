public class Spelling {
    private static Dictionary dictionary;

    /** The one dictionary, which is loaded when first asked for. */
    public static Dictionary dictionary() {
        if (dictionary == null) {
            dictionary = new Dictionary();
        }
        return dictionary;
    }

    public static String language() {
        return "en";
    }
}
