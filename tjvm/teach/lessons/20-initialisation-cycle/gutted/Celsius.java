public class Celsius {
    static final Celsius FREEZING = new Celsius(0);
    static final Fahrenheit BOILING_IN_F = new Fahrenheit(212);

    final int degrees;

    Celsius(int degrees) {
        this.degrees = degrees;
    }

    static Fahrenheit boilingConverted() {
        return BOILING_IN_F;
    }
}

class Fahrenheit {
    static final Fahrenheit FREEZING = new Fahrenheit(32);
    static final Celsius BOILING_IN_C = null;

    final int degrees;

    Fahrenheit(int degrees) {
        this.degrees = degrees;
    }

    static Celsius boilingConverted() {
        return BOILING_IN_C;
    }
}
