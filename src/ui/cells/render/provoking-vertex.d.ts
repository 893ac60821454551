/** An extension that TypeScript's library lacks. */
interface WebGLRenderingContextBase {
  getExtension(name: 'WEBGL_provoking_vertex'): {
    FIRST_VERTEX_CONVENTION_WEBGL: GLenum;
    provokingVertexWEBGL(mode: GLenum): void;
  } | null;
}
