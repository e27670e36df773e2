import java.nio.file.Files;
import java.nio.file.Path;
import org.openapitools.client.ApiClient;

/** Reads each line of cases.tsv as its schema's type, and writes it out again. */
public class ReadJava {
  public static void main(String[] arguments) throws Exception {
    var mapper = new ApiClient().getObjectMapper();
    for (String line : Files.readAllLines(Path.of("cases.tsv"))) {
      String[] parts = line.split("\t");
      Class<?> type = Class.forName("org.openapitools.client.model." + parts[0]);
      System.out.println(mapper.writeValueAsString(mapper.readValue(parts[1], type)));
    }
  }
}
