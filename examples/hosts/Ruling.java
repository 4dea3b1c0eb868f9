import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;

/** A ruling from Java, through `umpire serve`. Usage: java Ruling.java [PATH_TO_UMPIRE] */
public final class Ruling implements AutoCloseable {
    private final BufferedWriter requests;
    private final BufferedReader replies;

    public Ruling(String command) throws IOException {
        Process umpire = new ProcessBuilder(command, "serve").start();
        requests = new BufferedWriter(
            new OutputStreamWriter(umpire.getOutputStream(), StandardCharsets.UTF_8));
        replies = new BufferedReader(
            new InputStreamReader(umpire.getInputStream(), StandardCharsets.UTF_8));
    }

    /** Sends one line of JSON, and returns the line that answers it. */
    public String call(String request) throws IOException {
        requests.write(request.replace('\n', ' ') + "\n");
        requests.flush();
        return replies.readLine();
    }

    /** The command ends when its input does. */
    @Override
    public void close() throws IOException {
        requests.close();
    }

    public static void main(String[] arguments) throws IOException {
        try (Ruling umpire = new Ruling(arguments.length > 0 ? arguments[0] : "umpire")) {
            System.out.println(umpire.call(
                "{\"id\": 1, \"call\": \"resolve\", \"ruleset\": \"tucker\", \"action\": \"fire\","
                + " \"params\": {\"weapon\": \"rifled\", \"attackers\": 4, \"range\": 7},"
                + " \"dice\": [3, 5, 6, 1]}"));
        }
    }
}
