// In a project that has installed the package, Vite needs no configuration. Here the package is the checkout itself.
import { fileURLToPath } from 'node:url';

export default {
  resolve: { alias: { queenvg: fileURLToPath(new URL('../../dist/browser/portable.js', import.meta.url)) } },
};
