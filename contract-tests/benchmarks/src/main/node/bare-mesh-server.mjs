// The least that a mesh receiver can do: verify the signature and parse. Takes the sender's public key as PEM.
import { createPublicKey, verify } from 'node:crypto';
import { createServer } from 'node:http';

const key = createPublicKey(process.env.SENDER_KEY);

const server = createServer((request, response) => {
  const signed = [Buffer.from(`${request.headers['x-mesh-timestamp']}\n`)];
  request.on('data', (chunk) => signed.push(chunk));
  request.on('end', () => {
    const bytes = Buffer.concat(signed);
    const delivered =
      verify(null, bytes, key, Buffer.from(request.headers['x-mesh-signature'], 'base64')) &&
      JSON.parse(bytes.toString('utf8', signed[0].length)).text.startsWith('[mesh]');
    response.statusCode = delivered ? 200 : 401;
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify({ status: 'ok', delivered }));
  });
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
process.stdin.on('end', () => process.exit()).resume();
