package dev.cherrybridge.mesh;

import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import inet.ipaddr.ipv4.IPv4Address;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which socket addresses may call: loopback, and the listed IPv4 blocks. */
final class AllowList {
    private static final Logger LOG = LoggerFactory.getLogger(AllowList.class);

    final List<String> entries;
    private final List<IPAddress> blocks;

    AllowList(List<String> entries) {
        this.entries = List.copyOf(entries);
        this.blocks =
                entries.stream().map(AllowList::block).filter(IPAddress::isIPv4).toList();
    }

    /** The JDK hands an IPv4-mapped socket address over as an {@link Inet4Address}. */
    boolean admits(InetAddress caller) {
        return caller.isLoopbackAddress()
                || (caller instanceof Inet4Address ipv4
                        && blocks.stream().anyMatch(block -> block.contains(new IPv4Address(ipv4))));
    }

    private static IPAddress block(String entry) {
        IPAddressStringParameters plainCidr = new IPAddressStringParameters.Builder()
                .allowEmpty(false)
                .allowAll(false)
                .allowSingleSegment(false)
                .allowPrefixOnly(false)
                .allowMask(false)
                .allow_inet_aton(false)
                .allowWildcardedSeparator(false)
                .setRangeOptions(RangeParameters.NO_RANGE)
                .getIPv4AddressParametersBuilder()
                .allowLeadingZeros(false)
                .allowBinary(false)
                .getParentBuilder()
                .toParams();
        IPAddress address = new IPAddressString(entry, plainCidr).getAddress();
        if (address == null) {
            throw new IllegalArgumentException("allow entry \"" + Printable.of(entry)
                    + "\" is not an IPv4 address or block; write it like 192.168.1.20 or 192.168.1.0/24");
        }
        if (!address.isIPv4()) {
            LOG.warn("The mesh allow entry {} has no effect: no IPv6 caller but loopback is admitted", address);
        }
        return address.toPrefixBlock();
    }
}
