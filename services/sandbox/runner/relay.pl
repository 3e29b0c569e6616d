# A sandbox has no network, and programs only know how to reach a proxy over TCP. This passes connections from a
# loopback port to the worker's socket, and prints its process id once it listens. It is Perl, because every Debian and
# Ubuntu image has that, whatever else it lacks.
use strict;
use Socket qw(:DEFAULT IPPROTO_TCP TCP_NODELAY MSG_DONTWAIT);

my ($port, $proxy) = @ARGV;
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

while (1) {
  my ($readable, $writable) = ('', '');
  my $bit = sub { $_[0]{held} eq '' ? \vec($readable, fileno $_[0]{from}, 1) : \vec($writable, fileno $_[0]{to}, 1) };
  vec($readable, fileno $listener, 1) = 1;
  ${ $bit->($_) } = 1 for @flows;
  select($readable, $writable, undef, undef) > 0 or next;

  @flows = grep { !${ $bit->($_) } || advance($_) || do { shutdown($_->{to}, SHUT_WR); 0 } } @flows;

  vec($readable, fileno $listener, 1) && accept(my $client, $listener) or next;
  socket(my $worker, PF_UNIX, SOCK_STREAM, 0) or next;
  connect($worker, pack_sockaddr_un($proxy)) or next;
  push @flows, { from => $client, to => $worker, held => '' }, { from => $worker, to => $client, held => '' };
}
