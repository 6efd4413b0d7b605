import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import sirv from 'sirv';

export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => (server.close(), server.closeAllConnections()),
  };
}

/** The built page and widget, with CORS. */
export const pageFiles = sirv('dist/page', {
  setHeaders: (response) => response.setHeader('Access-Control-Allow-Origin', '*'),
});
