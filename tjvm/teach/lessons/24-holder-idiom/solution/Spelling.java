public class Spelling {
    private static class Holder {
        static final Dictionary INSTANCE = new Dictionary();
    }

    /** The one dictionary, which is loaded when first asked for. */
    public static Dictionary dictionary() {
        return Holder.INSTANCE;
    }

    public static String language() {
        return "en";
    }
}
