// release: 21
import com.sun.net.httpserver.HttpServer;
import java.net.*;
import java.net.http.*;

public class HttpOnLoopback {
    public static void main(String[] args) throws Exception {
        var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (exchange) {
                exchange.getResponseBody().write((exchange.getRequestMethod() + " ").getBytes());
                exchange.getRequestBody().transferTo(exchange.getResponseBody());
            }
        });
        server.start();
        URI uri = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
        try (var client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            var request = HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString("héllo")).build();
            System.out.println(client.send(request, HttpResponse.BodyHandlers.ofString()).body());
        }
        System.out.println(new String(uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream().readAllBytes()));
        server.stop(0);
    }
}
