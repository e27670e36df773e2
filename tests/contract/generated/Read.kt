import com.google.gson.Gson
import java.io.File

/** Reads each line of cases.tsv as its schema's type, and writes it out again. */
fun main() {
    for (line in File("cases.tsv").readLines()) {
        val (name, text) = line.split("\t")
        val type = Class.forName("org.openapitools.client.models.$name")
        println(Gson().toJson(Gson().fromJson(text, type)))
    }
}
