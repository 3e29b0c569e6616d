# A sandbox has no network, and programs only know how to reach a proxy over TCP. This passes connections from a
# loopback port to the worker's socket, and the worker's visitors to loopback ports. It prints its process id once it
# listens. It is Perl, because every Debian and Ubuntu image has that, whatever else it lacks.
use strict;
use Socket qw(:DEFAULT IPPROTO_TCP TCP_NODELAY MSG_DONTWAIT IN6ADDR_LOOPBACK pack_sockaddr_in6);

my ($port, $proxy, $visitors) = @ARGV;
socket(my $listener, PF_INET, SOCK_STREAM, 0) or die "socket: $!";
setsockopt($listener, SOL_SOCKET, SO_REUSEADDR, 1);
setsockopt($listener, IPPROTO_TCP, TCP_NODELAY, 1);
bind($listener, pack_sockaddr_in($port, INADDR_LOOPBACK)) && listen($listener, SOMAXCONN) or die "listen: $!";

if (my $child = fork // die "fork: $!") { print $child; exit }
open(STDOUT, '>', '/dev/null');
$0 = 'belay-relay';
$SIG{PIPE} = 'IGNORE';

# A flow is one direction of a connection. Its sockets close when both flows are gone.
my @flows;

# Reads or writes once. False when the flow has ended.
sub advance {
  my ($flow) = @_;
  return sysread($flow->{from}, $flow->{held}, 65536) if $flow->{held} eq '';
  my $sent = send($flow->{to}, $flow->{held}, MSG_DONTWAIT) // return $!{EAGAIN};
  substr($flow->{held}, 0, $sent, '');
  return 1;
}

sub dial {
  my ($domain, $address) = @_;
  socket(my $socket, $domain, SOCK_STREAM, 0) or return;
  setsockopt($socket, IPPROTO_TCP, TCP_NODELAY, 1);
  setsockopt($socket, SOL_SOCKET, SO_SNDTIMEO, pack('l!l!', 2, 0));
  return connect($socket, $address) && $socket;
}

sub couple {
  my ($caller, $server, $greeting) = @_;
  push @flows, { from => $caller, to => $server, held => '' }, { from => $server, to => $caller, held => $greeting } if $server;
}

# The worker names a port on the spare connection, in two bytes, and is greeted with one if something listens there.
my $spare;

sub admit {
  my $visitor = $spare;
  undef $spare;
  sysread($visitor, my $bytes, 2) == 2 or return;
  my $wanted = unpack('n', $bytes);
  my $server = dial(PF_INET, scalar pack_sockaddr_in($wanted, INADDR_LOOPBACK))
    || dial(PF_INET6, scalar pack_sockaddr_in6($wanted, IN6ADDR_LOOPBACK));
  couple($visitor, $server, '+');
}

while (1) {
  $spare ||= dial(PF_UNIX, pack_sockaddr_un($visitors));
  my ($readable, $writable) = ('', '');
  my $bit = sub { $_[0]{held} eq '' ? \vec($readable, fileno $_[0]{from}, 1) : \vec($writable, fileno $_[0]{to}, 1) };
  vec($readable, fileno $_, 1) = 1 for $listener, $spare || ();
  ${ $bit->($_) } = 1 for @flows;
  select($readable, $writable, undef, $spare ? undef : 1) > 0 or next;

  @flows = grep { !${ $bit->($_) } || advance($_) || do { shutdown($_->{to}, SHUT_WR); 0 } } @flows;

  admit() if $spare && vec($readable, fileno $spare, 1);
  vec($readable, fileno $listener, 1) && accept(my $client, $listener) or next;
  couple($client, scalar dial(PF_UNIX, pack_sockaddr_un($proxy)), '');
}
