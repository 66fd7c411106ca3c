package weir.server.limits;

import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.io.InputStream;
import weir.monitor.RefusedException;

/** Counts a body as it is read, since one that is sent in chunks states no length. */
@Provider
public class BoundedBodies implements ReaderInterceptor {
    @Override
    public Object aroundReadFrom(ReaderInterceptorContext body) throws IOException {
        BodySize size = body.getType() == InputStream.class ? BodySize.UPLOAD : BodySize.JSON;
        body.setInputStream(new Counted(body.getInputStream(), size));
        return body.proceed();
    }

    private static final class Counted extends InputStream {
        private final InputStream in;
        private final BodySize size;
        private long count;

        Counted(InputStream in, BodySize size) {
            this.in = in;
            this.size = size;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            try {
                int read = in.read(into, offset, length);
                count += Math.max(0, read);
                if (count > size.bytes()) {
                    throw RefusedException.tooLarge(size.refusal());
                }
                return read;
            } catch (IOException e) {
                throw RefusedException.invalid("The request broke off after " + count + " bytes.");
            }
        }
    }
}
