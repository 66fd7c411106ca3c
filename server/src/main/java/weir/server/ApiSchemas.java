package weir.server;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.RecordComponentInfo;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.json.Json;

/** Makes the OpenAPI description say what {@link Json} writes, so that clients generated from it have exact types. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class ApiSchemas implements OASFilter {
    private static final DotName NULLABLE = DotName.createSimple(Nullable.class);
    private static final DotName FIGURES = DotName.createSimple(double[].class.getName());

    /** Requests name these as the command line does. */
    private static final Set<String> HYPHENATED = Set.of("Algorithm", "Collective", "Operation");

    private final IndexView index;

    public ApiSchemas(IndexView index) {
        this.index = index;
    }

    @Override
    public void filterOpenAPI(OpenAPI api) {
        api.getComponents().addSchema("Guid", of(SchemaType.STRING).pattern("^0x[0-9a-f]{16}$"));
        api.getComponents().addSchema("FabricId", of(SchemaType.STRING).pattern("^" + FabricId.PATTERN + "$"));
        api.getComponents().addSchema("Speed", of(SchemaType.STRING).examples(List.of("60", "max")));
        api.getComponents().getSchemas().forEach((name, schema) -> {
            if (schema.getEnumeration() != null) {
                boolean hyphenated = HYPHENATED.contains(name);
                schema.setEnumeration(schema.getEnumeration().stream()
                        .map(Object::toString)
                        .<Object>map(constant -> hyphenated
                                ? constant.toLowerCase(Locale.ROOT).replace('_', '-')
                                : Wording.word(constant))
                        .toList());
            }
            if (schema.getProperties() != null) {
                schema.setRequired(new ArrayList<>(schema.getProperties().keySet()));
                index.getKnownClasses().stream()
                        .filter(type -> type.isRecord()
                                && type.name().toString().startsWith("weir.")
                                && name.equals(type.simpleName()))
                        .forEach(type -> allowNulls(type, schema, name.startsWith("New")));
            }
        });
        api.getPaths().getPathItems().values().stream()
                .flatMap(path -> path.getOperations().values().stream())
                .forEach(this::correctStatus);
    }

    /** The scanner knows nothing of {@link ResponseStatus}. An operation's id is its method's name. */
    private void correctStatus(Operation operation) {
        APIResponses responses = operation.getResponses();
        for (AnnotationInstance status : index.getAnnotations(ResponseStatus.class)) {
            if (status.target().asMethod().name().equals(operation.getOperationId())
                    && responses.hasAPIResponse("200")) {
                responses.addAPIResponse(Integer.toString(status.value().asInt()), responses.getAPIResponse("200"));
                responses.removeAPIResponse("200");
            }
        }
    }

    /** In the body of a request, what may be null may also be left out. */
    private void allowNulls(ClassInfo type, Schema schema, boolean isRequest) {
        for (RecordComponentInfo component : type.recordComponents()) {
            Schema property = schema.getProperties().get(component.name());
            if (property == null) {
                // The fields of an unwrapped record stand among those of its owner.
                Optional.ofNullable(index.getClassByName(component.type().name()))
                        .ifPresent(inner -> allowNulls(inner, schema, isRequest));
            } else if (component.type().name().equals(FIGURES)) {
                property.setItems(of(SchemaType.NUMBER).addType(SchemaType.NULL));
            } else if (component.type().hasAnnotation(NULLABLE)) {
                schema.addProperty(component.name(), orNull(property));
                if (isRequest) {
                    schema.removeRequired(component.name());
                }
            }
        }
    }

    /** Quarkus runs the filter twice, so a schema that already allows null stays as it is. */
    private static Schema orNull(Schema schema) {
        if (schema.getRef() != null) {
            return OASFactory.createSchema().addAnyOf(schema).addAnyOf(of(SchemaType.NULL));
        }
        return schema.getType() == null || schema.getType().contains(SchemaType.NULL)
                ? schema
                : schema.addType(SchemaType.NULL);
    }

    private static Schema of(SchemaType type) {
        return OASFactory.createSchema().addType(type);
    }
}
