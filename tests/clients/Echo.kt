// Reads each saved reply into its generated model, and writes the model out again.

import com.fasterxml.jackson.core.JsonParser
import com.fasterxml.jackson.databind.DeserializationContext
import com.fasterxml.jackson.databind.DeserializationFeature
import com.fasterxml.jackson.databind.JsonDeserializer
import com.fasterxml.jackson.databind.ObjectMapper
import com.fasterxml.jackson.databind.module.SimpleModule
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer
import java.io.File
import java.time.OffsetDateTime

/** Debian doesn't package Jackson's module for `java.time`. */
object InstantReader : JsonDeserializer<OffsetDateTime>() {
    override fun deserialize(
        parser: JsonParser,
        context: DeserializationContext,
    ): OffsetDateTime = OffsetDateTime.parse(parser.text)
}

fun main(folders: Array<String>) {
    val instants =
        SimpleModule()
            .addDeserializer(OffsetDateTime::class.java, InstantReader)
            .addSerializer(OffsetDateTime::class.java, ToStringSerializer.instance)
    // As the generated client's own mapper does.
    val mapper = ObjectMapper().registerModule(instants).disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)

    val (replies, echoes) = folders.map(::File)
    for (reply in replies.listFiles().orEmpty()) {
        val model = Class.forName("org.openapitools.client.models.${reply.name.split('.')[1]}")
        mapper.writeValue(File(echoes, reply.name), mapper.readValue(reply, model))
    }
}
