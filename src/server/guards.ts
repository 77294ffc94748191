import { BlockList, isIP } from 'node:net';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export const isLoopback = (address: string): boolean =>
  LOOPBACK.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');

const LOCAL_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/i;

/**
 * Whether a Host header names this machine. A web page can point its own domain at 127.0.0.1, but it cannot
 * change the name that the browser sends. Any port will do, for the sake of tunnels.
 */
export const isLocalHost = (header: string | undefined): boolean => LOCAL_HOST.test(header ?? '');
