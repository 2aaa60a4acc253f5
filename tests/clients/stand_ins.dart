// The little that the generated models use of pub.dev's packages, so that none is downloaded.

class DeepCollectionEquality {
  const DeepCollectionEquality();

  bool equals(Object? one, Object? other) => throw UnimplementedError();
}

class DateFormat {
  DateFormat(String pattern);
}

abstract class Response {
  Map<String, String> get headers;
  List<int> get bodyBytes;
  String get body;
}
